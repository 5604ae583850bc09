import { EdgeKind } from '../../graph/object-graph';
import { type Dump, EdgeRole, NodeFlag } from '../dump';
import { withoutEmptyTag } from './describe';
import type { Snapshot } from './tables';

const CLASS_OF_TYPE = new Map([
  ['hidden', '(system)'],
  ['code', '(compiled code)'],
  ['closure', 'Function'],
  ['regexp', 'RegExp'],
]);

const FLAGS_OF_TYPE = new Map([
  ['hidden', NodeFlag.Internal],
  ['array', NodeFlag.Internal],
  ['code', NodeFlag.Internal],
  ['object shape', NodeFlag.Internal],
  ['synthetic', NodeFlag.Synthetic],
  ['closure', NodeFlag.Function],
  ['string', NodeFlag.Text],
  ['concatenated string', NodeFlag.Text],
  ['sliced string', NodeFlag.Text],
]);

/** Objects of V8, Node and Blink that have the same types as the program's. */
const INTERNAL_CLASS = /^(system \/ |Node \/ |blink::|cppgc::|InternalNode$)/;

export const DETACHED_PREFIX = 'Detached ';

/** An element's name has its attributes, and a context's its scope; neither belongs in a class's. */
function classOfName(name: string): string {
  if (name.startsWith('system / Context / ')) return 'system / Context';
  return withoutEmptyTag(name).replace(/^((?:Detached )?<[^ ]*) .*/s, '$1>');
}

/** Objects are classed by their constructors' names, and everything else by its type. */
export function classify(snapshot: Snapshot): Pick<Dump, 'classNames' | 'nodeClass' | 'nodeFlags'> {
  const { nodeCount, nodeType, typeNames, nodeName, strings, detachedness } = snapshot;
  spreadDetachedness(snapshot);
  const classNames: string[] = [];
  const classFlags: number[] = [];
  const indexes = new Map<string, number>();
  const intern = (name: string): number => {
    if (!indexes.has(name)) {
      indexes.set(name, classNames.push(name) - 1);
      classFlags.push(INTERNAL_CLASS.test(name) ? NodeFlag.Internal : 0);
    }
    return indexes.get(name)!;
  };

  const [object, native] = [typeNames.indexOf('object'), typeNames.indexOf('native')];
  const typeFlags = Uint8Array.from(typeNames, (type) => FLAGS_OF_TYPE.get(type) ?? 0);
  // These hold a class plus one, so that 0 means that none is known yet.
  const [byType, byName, byDetachedName] = [typeNames, strings, strings].map(({ length }) => new Uint32Array(length));
  const nodeClass = new Uint32Array(nodeCount);
  const nodeFlags = new Uint8Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    const type = nodeType[node];
    const name = nodeName[node];
    let found: number;
    if (type === native && detachedness[node] === Link.Detached) {
      found = byDetachedName[name] ||= intern(classOfName(DETACHED_PREFIX + strings.at(name))) + 1;
      nodeFlags[node] = NodeFlag.Detached;
    } else if (type === object || type === native) found = byName[name] ||= intern(classOfName(strings.at(name)!)) + 1;
    else found = byType[type] ||= intern(CLASS_OF_TYPE.get(typeNames[type]) ?? `(${typeNames[type]})`) + 1;
    nodeClass[node] = found - 1;
    nodeFlags[node] |= typeFlags[type] | classFlags[found - 1];
  }
  return { classNames, nodeClass, nodeFlags };
}

/** The values of `detachedness`. */
enum Link {
  Unknown,
  Attached,
  Detached,
}

/** The file gives the state of only some DOM nodes. It holds of the native nodes that they lead to; attached wins. */
function spreadDetachedness(snapshot: Snapshot): void {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeRole, nodeType, typeNames, detachedness } = snapshot;
  const native = typeNames.indexOf('native');
  const stack = new Int32Array(nodeCount);
  for (const state of [Link.Attached, Link.Detached]) {
    let depth = 0;
    for (let node = detachedness.indexOf(state); node >= 0; node = detachedness.indexOf(state, node + 1)) {
      if (nodeType[node] === native) stack[depth++] = node;
    }
    while (depth > 0) {
      const node = stack[--depth];
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        const target = edgeTarget[edge];
        if (edgeKind[edge] === EdgeKind.Weak || edgeRole[edge] === EdgeRole.Hidden) continue;
        if (nodeType[target] !== native || detachedness[target] !== Link.Unknown) continue;
        detachedness[target] = state;
        stack[depth++] = target;
      }
    }
  }
}
