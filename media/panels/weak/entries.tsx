import type { VNode } from 'preact';
import type { WeakEntry, WeakPhase } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { useKept } from '../host/use-kept';
import { CellLink, Problem } from '../parts/details';
import { Glossed } from '../parts/glossed';
import { Pager, pageStart } from '../parts/pager';

const ENTRIES_PER_PAGE = 20;

/** A shape for each fate, so that colour is never the only sign. */
const FATE_GLYPHS: Record<WeakEntry['fate'], string> = {
  pending: '○',
  kept: '●',
  updated: '▶',
  cleared: '✕',
  skipped: '·',
  resurrected: '✚',
};

/** One page of a phase's entries, with what became of each and why. */
export function Entries({ heap, phase: { name, entryCount } }: { heap: ShownHeap; phase: WeakPhase }): VNode {
  const [page, setPage] = useKept(`page of ${name}`, { heap: heap.id, start: 0 });
  const start = pageStart(page.heap === heap.id ? page.start : 0, ENTRIES_PER_PAGE, entryCount);
  const { value, error } = useAnswer(heap, 'weakEntries', { phase: name, start, count: ENTRIES_PER_PAGE });
  const turn = (next: number): void => setPage({ heap: heap.id, start: next });
  if (!value) return <Problem message={error} />;
  return (
    <>
      <Pager noun="entries" start={start} size={ENTRIES_PER_PAGE} total={entryCount} onTurn={turn} />
      <table class="weak-entries" aria-label={`Entries of ${name}`}>
        <thead>
          <tr>
            {['entry', 'referent', 'fate', 'why'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {value.entries.map(({ name, object, cell, fate, why }, index) => (
            <tr key={index} aria-current={cell !== undefined && cell === heap.selection?.cell ? 'true' : undefined}>
              <th scope="row">{name}</th>
              <td>{cell !== undefined && object ? <CellLink cell={cell} text={object} /> : (object ?? 'none')}</td>
              <td class={`fate ${fate}`}>
                <span aria-hidden="true">{FATE_GLYPHS[fate]}</span> {fate}
              </td>
              <td>
                <Glossed text={why} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
