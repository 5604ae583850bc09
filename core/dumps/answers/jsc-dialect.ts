import { ROOT_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { type Dump, EdgeRole, nameOfEdge, NodeFlag } from '../dump';
import { type Dialect, hasSlotFor, isProgramSlot } from './dialect';

const SCOPE = /(LexicalEnvironment|ModuleEnvironment|WithScope)$/;

/** Bun can write JavaScriptCore's heap in V8's format. Its root's edges are then typed as variables, as V8's never are. */
export function isFromJsc({ format, edgeRole, firstEdge }: Dump): boolean {
  return (
    format === 'jsc' || (format === 'v8' && edgeRole.subarray(0, firstEdge[ROOT_NODE + 1]).includes(EdgeRole.Variable))
  );
}

export function jscDialect(analysis: Analysis): Dialect {
  const { dump } = analysis;
  const isScope = dump.classNames.map((name) => SCOPE.test(name));
  // In V8's format, Bun gives a program's arrays the type of V8's backing stores.
  const arrays = dump.classNames.indexOf('(array)');
  return {
    isPlumbing: (node) =>
      isScope[dump.nodeClass[node]] ||
      ((dump.nodeFlags[node] & NodeFlag.Internal) !== 0 && dump.nodeClass[node] !== arrays),
    // The collector's visit to a slot is recorded too, with no name.
    isMirror: (holder, edge) => !isProgramSlot(dump, edge) && hasSlotFor(analysis, holder, dump.edgeTarget[edge]),
    canClear: (holder, edge) =>
      isProgramSlot(dump, edge) &&
      holder !== ROOT_NODE &&
      (dump.edgeRole[edge] === EdgeRole.Element || !['', '__proto__'].includes(nameOfEdge(dump, edge))),
    word: () => undefined,
    unexplainedRoot: 'the value of a WeakMap, which JavaScriptCore records as one',
    missingReferences: 'JavaScriptCore’s snapshots may leave out the references of a Map, a Set or a WeakMap',
  };
}
