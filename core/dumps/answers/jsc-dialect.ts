import type { Analysis } from '../analysis';
import { EdgeRole, nameOfEdge, NodeFlag } from '../dump';
import { type Dialect, isProgramSlot } from './dialect';

const SCOPE = /(LexicalEnvironment|ModuleEnvironment|WithScope)$/;

export function jscDialect({ dump }: Analysis): Dialect {
  const isScope = dump.classNames.map((name) => SCOPE.test(name));
  return {
    isPlumbing: (node) => (dump.nodeFlags[node] & NodeFlag.Internal) !== 0 || isScope[dump.nodeClass[node]],
    isMirror: () => false,
    canClear: (holder, edge) =>
      isProgramSlot(dump, edge) &&
      !(dump.nodeFlags[holder] & NodeFlag.Synthetic) &&
      (dump.edgeRole[edge] !== EdgeRole.Property || nameOfEdge(dump, edge) !== '__proto__'),
    word: () => undefined,
    missingReferences: 'JavaScriptCore’s snapshots may leave out the references of a Map, a Set or a WeakMap',
  };
}
