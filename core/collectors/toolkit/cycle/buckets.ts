import type { Phase } from '../../../../protocol/heap';
import { protocol } from '../../../machine/steps';
import { mmtk } from '../forwarding/upstream';

/** The phases of a `ParallelCollector`, in order. Each opens when those before it are drained and every worker is idle. */
export type Buckets = Readonly<
  Record<'prepare' | 'closure' | 'refClosure' | 'refForwarding' | 'release' | 'final', Phase>
>;

/** A phase named after one of MMTk's work buckets: `RefClosure` gives `ref-closure`. */
export function workBucket(stage: string, summary: string): Phase {
  return {
    name: stage.replace(/\B[A-Z]/g, '-$&').toLowerCase(),
    summary,
    upstream: mmtk('scheduler/work_bucket.rs', `WorkBucketStage::${stage}`),
  };
}

export const COLLECT = protocol('collect', mmtk('scheduler/gc_work.rs', 'ScheduleCollection'), {
  stop: ['local', 'stop the world'],
  prepare: ['store', 'prepare the spaces, and make packets of the roots'],
  trace: ['local', 'let the workers process packets until none is left'],
  weak: ['local', 'process weak references, tracing whatever they keep alive'],
  destroy: ['local', 'run the destructors of the dead'],
  release: ['store', 'give back the memory of the dead'],
  resume: ['local', 'resume the world'],
});
