import type { Phase } from '../../../protocol/heap';
import { protocol } from '../../machine/steps';
import { mmtk } from '../toolkit/forwarding/upstream';

const bucket = (stage: string, summary: string): Phase => ({
  name: stage.replace(/\B[A-Z]/g, '-$&').toLowerCase(),
  summary,
  upstream: mmtk('scheduler/work_bucket.rs', `WorkBucketStage::${stage}`),
});

/** The work buckets. Each opens when those before it are drained and every worker is idle. */
export const PHASES = {
  prepare: bucket(
    'Prepare',
    'The script is stopped. Next, the two copy spaces swap roles, and the roots are cut into packets for the workers.',
  ),
  closure: bucket(
    'Closure',
    'Next, the workers take packets of slots. Each copies what a slot leads to, unless that is forwarded already, and stores the new address in the slot.',
  ),
  refClosure: bucket(
    'RefClosure',
    'Everything that the roots lead to has been copied or marked. Next, weak references are cleared or updated, and whatever they keep alive is copied too.',
  ),
  refForwarding: bucket(
    'RefForwarding',
    'Whatever is not forwarded now is dead. Next, the dead have their destructors run, and the list of the rest gets their new addresses.',
  ),
  release: bucket(
    'Release',
    'No slot leads into from-space any more. Next, it is given back whole, and the unmarked large objects are freed.',
  ),
  final: bucket('Final', 'The survivors are all in to-space. Next, the script goes on, and allocates after them.'),
};

export const COLLECT = protocol('collect', mmtk('plan/semispace/global.rs', 'SemiSpace::schedule_collection'), {
  stop: ['local', 'stop the world'],
  flip: ['store', 'swap the copy spaces, and make packets of the roots'],
  trace: ['local', 'let the workers process packets until none is left'],
  weak: ['local', 'process weak references, tracing whatever they keep alive'],
  destroy: ['local', 'run the destructors of the dead'],
  release: ['store', 'give back from-space, and sweep the large objects'],
  resume: ['local', 'resume the world'],
});

export const ACCESS = protocol('reference access', undefined, {
  load: ['load', 'load the slot: there is no read barrier'],
  store: ['store', 'store to the slot: there is no write barrier'],
  swap: ['cas', 'compare and swap the slot'],
});
