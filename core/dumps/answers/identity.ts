import type { Dump } from '../dump';
import type { DumpIndex } from './dump-index';

/** By node, 1 for each object that both dumps have. */
export interface Survivors {
  readonly inFirst: Uint8Array;
  readonly inLast: Uint8Array;
}

/**
 * In one process ids only rise, so an object with an old id was in the first dump. A few are not, since V8 gives a dead
 * object's id to the next one at its address. More than this share means that the ids have nothing to do with each other.
 */
const MAX_STRANGERS = 0.1;

/** Follows objects by id. Gives nothing if the ids show that the dumps are not of one process, oldest first. */
export function findSurvivors(first: DumpIndex, last: DumpIndex): Survivors | undefined {
  const [before, after] = [first.dump, last.dump];
  const nodeWith = hashIds(before);
  const classIndexes = new Map(after.classNames.map((name, index) => [name, index]));
  const laterClass = before.classNames.map((name) => classIndexes.get(name.replace(/^Detached /, '')) ?? -1);
  const attachedClass = after.classNames.map((name) => classIndexes.get(name.replace(/^Detached /, '')) ?? -2);
  const newestId = before.idLow.reduce((newest, id) => Math.max(newest, id), 0);
  const [inFirst, inLast] = [new Uint8Array(before.nodeCount), new Uint8Array(after.nodeCount)];
  let [old, strangers] = [0, 0];
  for (let node = 1; node < after.nodeCount; node++) {
    if (after.idLow[node] > newestId) continue;
    old++;
    const earlier = nodeWith(after.idLow[node]);
    if (earlier !== 0 && laterClass[before.nodeClass[earlier]] === attachedClass[after.nodeClass[node]]) {
      inFirst[earlier] = inLast[node] = 1;
    } else strangers++;
  }
  return old > 0 && strangers <= old * MAX_STRANGERS ? { inFirst, inLast } : undefined;
}

/** Finds a node by its id, or else gives 0. The root is left out. */
function hashIds({ nodeCount, idLow }: Dump): (id: number) => number {
  const bits = Math.min(Math.ceil(Math.log2(nodeCount)) + 1, 31);
  const slots = new Int32Array(2 ** bits);
  const slotOf = (id: number): number => {
    let slot = Math.imul(id, 0x9e3779b1) >>> (32 - bits);
    while (slots[slot] !== 0 && idLow[slots[slot]] !== id) slot = (slot + 1) & (slots.length - 1);
    return slot;
  };
  for (let node = 1; node < nodeCount; node++) slots[slotOf(idLow[node])] = node;
  return (id) => slots[slotOf(id)];
}
