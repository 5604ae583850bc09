import { ABSENT, IdIndex } from '../id-index';
import type { DumpIndex } from './dump-index';

/** By node, 1 for each object that both dumps have. */
export interface Survivors {
  readonly inFirst: Uint8Array;
  readonly inLast: Uint8Array;
}

/**
 * In one process ids only rise, so an object with an old id was in the first dump. A few are not, since V8 may give a
 * dead object's id to a new one at its address. More than this share means that the ids are unrelated.
 */
const MAX_STRANGERS = 0.01;

/** Follows objects by id. Gives nothing if the ids show that the dumps are not of one process, oldest first. */
export function findSurvivors(first: DumpIndex, last: DumpIndex): Survivors | undefined {
  const [before, after] = [first.dump, last.dump];
  const ids = new IdIndex(before.idLow);
  // A DOM node's class changes when it leaves its document.
  const attached = (name: string): string => name.replace(/^Detached /, '');
  const classIndexes = new Map(after.classNames.map((name, index) => [attached(name), index]));
  const [earlierClass, laterClass] = [before, after].map(({ classNames }) =>
    classNames.map((name) => classIndexes.get(attached(name))),
  );
  // V8's even ids are the embedder's, and some are hashes.
  const isSerial = (id: number): boolean => after.format !== 'v8' || id % 2 === 1;
  const newestOf = (all: Uint32Array): number =>
    all.reduce((newest, id) => (isSerial(id) && id > newest ? id : newest), 0);
  const newestId = newestOf(before.idLow);
  if (newestOf(after.idLow) < newestId) return undefined;
  const [inFirst, inLast] = [new Uint8Array(before.nodeCount), new Uint8Array(after.nodeCount)];
  let [old, strangers] = [0, 0];
  for (let node = 0; node < after.nodeCount; node++) {
    const id = after.idLow[node];
    const earlier = ids.find(id);
    const isSame = earlier !== ABSENT && earlierClass[before.nodeClass[earlier]] === laterClass[after.nodeClass[node]];
    if (isSame) inFirst[earlier] = inLast[node] = 1;
    if (!isSerial(id) || id > newestId) continue;
    old++;
    if (!isSame) strangers++;
  }
  return old > 1 && strangers <= old * MAX_STRANGERS ? { inFirst, inLast } : undefined;
}
