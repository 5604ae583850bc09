import type { VNode } from 'preact';
import type { DumpProgress } from '../../../protocol/dump-viewer';

const STEPS: Record<DumpProgress['step'], string> = {
  reading: 'Reading',
  retainers: 'Finding retainers',
  dominators: 'Finding dominators',
  distances: 'Finding paths from the roots',
  classes: 'Summing up classes',
};

export function Progress({ progress: { step, fraction } }: { progress: DumpProgress }): VNode {
  return (
    <>
      <progress class="dump-progress" aria-label={STEPS[step]} value={fraction} />
      <p class="quiet">
        {STEPS[step]}, {Math.floor(100 * fraction)}%
      </p>
    </>
  );
}
