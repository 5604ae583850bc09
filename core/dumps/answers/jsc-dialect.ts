import { ROOT_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { EdgeRole, nameOfEdge, NodeFlag } from '../dump';
import { type Dialect, hasSlotFor, isProgramSlot } from './dialect';

const SCOPE = /(LexicalEnvironment|ModuleEnvironment|WithScope)$/;

export function jscDialect(analysis: Analysis): Dialect {
  const { dump } = analysis;
  const isScope = dump.classNames.map((name) => SCOPE.test(name));
  return {
    isPlumbing: (node) => isScope[dump.nodeClass[node]] || (dump.nodeFlags[node] & NodeFlag.Internal) !== 0,
    // The collector's visit to a slot is recorded too, with no name.
    isMirror: (holder, edge) => !isProgramSlot(dump, edge) && hasSlotFor(analysis, holder, dump.edgeTarget[edge]),
    canClear: (holder, edge) =>
      isProgramSlot(dump, edge) &&
      holder !== ROOT_NODE &&
      (dump.edgeRole[edge] === EdgeRole.Element || !['', '__proto__'].includes(nameOfEdge(dump, edge))),
    word: () => undefined,
    unexplainedRoot: 'the value of a WeakMap, which JavaScriptCore records as one',
    rootReason: (edge) => (nameOfEdge(dump, edge) === 'Output' ? 'Output, as for the value of a WeakMap' : undefined),
    missingReferences: 'JavaScriptCore’s snapshots may leave out the references of a Map, a Set or a WeakMap',
  };
}
