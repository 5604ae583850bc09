// Who is charged for what. The rules are those of Chrome DevTools, so that the sizes here can be checked against its own.
import { EdgeKind, ROOT_NODE } from '../../graph/object-graph';
import { EdgeRole } from '../dump';
import type { Snapshot } from './tables';

function isDocumentTrees({ nodeType, typeNames, nodeName, strings }: Snapshot, node: number): boolean {
  return typeNames[nodeType[node]] === 'synthetic' && strings.at(nodeName[node]) === '(Document DOM trees)';
}

/** The root's children that are real objects, such as the globals, and the group of a page's documents. */
export function findProgramRoots(snapshot: Snapshot): number[] {
  const { firstEdge, edgeTarget, nodeType, typeNames } = snapshot;
  return Array.from(edgeTarget.subarray(0, firstEdge[ROOT_NODE + 1])).filter(
    (node) => typeNames[nodeType[node]] !== 'synthetic' || isDocumentTrees(snapshot, node),
  );
}

const NO_OWNER = -1;
const MANY_OWNERS = -2;

/** Moves the size of each backing store or hidden object that only one object leads to, to that object. */
export function chargeStoresToOwners(snapshot: Snapshot): void {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, nodeType, typeNames, nodeName, strings, shallowSize } = snapshot;
  const [hidden, array, native, synthetic] = ['hidden', 'array', 'native', 'synthetic'].map((type) =>
    typeNames.indexOf(type),
  );
  const isStore = new Uint8Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    const type = nodeType[node];
    const isText = type === native && strings.at(nodeName[node]) === 'system / ExternalStringData';
    if (type === hidden || type === array || isText) isStore[node] = 1;
  }

  const owner = new Int32Array(nodeCount).fill(NO_OWNER);
  // A store's owner changes at most twice, and each change is passed on to the stores that it holds.
  const changed = new Int32Array(2 * nodeCount + 1);
  for (let object = 0; object < nodeCount; object++) {
    if (isStore[object]) continue;
    changed[0] = object;
    for (let depth = 1; depth > 0;) {
      const node = changed[--depth];
      const claimant = node === object ? object : owner[node];
      for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
        const store = edgeTarget[edge];
        if (!isStore[store] || edgeKind[edge] === EdgeKind.Weak) continue;
        if (owner[store] === claimant || owner[store] === MANY_OWNERS) continue;
        owner[store] = owner[store] === NO_OWNER ? claimant : MANY_OWNERS;
        changed[depth++] = store;
      }
    }
  }

  for (let store = 0; store < nodeCount; store++) {
    if (owner[store] <= ROOT_NODE || nodeType[owner[store]] === synthetic) continue;
    shallowSize[owner[store]] += shallowSize[store];
    shallowSize[store] = 0;
  }
}

/**
 * By edge, 1 if it counts towards dominators. A WeakMap's value is charged to its key. What the program's globals reach
 * is charged within the program, even if a stack, a handle or the debugger holds it too.
 */
export function findOwningEdges(snapshot: Snapshot): Uint8Array {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeRole } = snapshot;
  const inProgram = reachedFromGlobals(snapshot);
  const owning = new Uint8Array(edgeTarget.length);
  for (let node = 0; node < nodeCount; node++) {
    const isOutsider = node !== ROOT_NODE && !inProgram[node];
    for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
      const role = edgeRole[edge];
      if (edgeKind[edge] === EdgeKind.Weak || role === EdgeRole.ValueInTable || edgeTarget[edge] === node) continue;
      if (role === EdgeRole.Shortcut && node !== ROOT_NODE) continue;
      if (!isOutsider || !inProgram[edgeTarget[edge]]) owning[edge] = 1;
    }
  }
  return owning;
}

function reachedFromGlobals(snapshot: Snapshot): Uint8Array {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeRole } = snapshot;
  const reached = new Uint8Array(nodeCount);
  const stack = new Int32Array(nodeCount);
  let depth = 0;
  for (let edge = 0; edge < firstEdge[ROOT_NODE + 1]; edge++) {
    const [role, node] = [edgeRole[edge], edgeTarget[edge]];
    const isStart = role === EdgeRole.Shortcut || (role === EdgeRole.Element && isDocumentTrees(snapshot, node));
    if (!isStart || reached[node]) continue;
    reached[node] = 1;
    stack[depth++] = node;
  }
  while (depth > 0) {
    const node = stack[--depth];
    for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
      const target = edgeTarget[edge];
      if (reached[target] || edgeKind[edge] === EdgeKind.Weak) continue;
      reached[target] = 1;
      stack[depth++] = target;
    }
  }
  return reached;
}
