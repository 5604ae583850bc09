import type { HeapView } from '../collectors/view';
import type { Machine } from '../machine/machine';

const UNREACHED = 'Weak processing asks only whether this collection has reached the object, and it has not.';
const MAY_RETURN = `${UNREACHED} Weak references to it may be cleared, though an ephemeron or a finalizer can still keep it.`;
const LOST = `${UNREACHED} So references and handles to it are cleared, although this verdict turns dead only afterwards.`;

/** Adds a caveat to each verdict that says live of an object which weak processing, just now, takes for dead. */
export function withWeakCaveats({ weak, collector }: Machine, view: HeapView): HeapView {
  if (weak.ledger.phase === undefined) return view;
  return {
    states: view.states,
    facts: () => view.facts(),
    spaces: () => view.spaces(),
    blockContaining: (address) => view.blockContaining(address),
    explain(address) {
      const verdict = view.explain(address);
      if (!verdict.live || collector.tracer.isAlive(address)) return verdict;
      return { ...verdict, caveats: [...verdict.caveats, weak.mayKeepMoreAlive ? MAY_RETURN : LOST] };
    },
  };
}
