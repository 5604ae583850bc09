// Each step writes a few statements and does the same to the model. One that finds no suitable object does nothing.
import type { Dice } from './dice';
import { type Cell, digest, HEADER_INTS, list, make, sampledInts, tree } from './library';
import type { Handle, Thread } from './thread';

type Step = (thread: Thread) => void;

const hasReferences = (cell: Cell) => cell.references.length > 0;
const hasPayload = (cell: Cell) => cell.ints.length > HEADER_INTS;
const someValue = (dice: Dice) => dice.between(1, 1_000_000);

/** Mostly small, with every size class up to 8 KB in reach, and now and then beyond. */
function someShape(dice: Dice): [references: number, ints: number] {
  if (dice.chance(7)) return dice.chance(30) ? [dice.between(1030, 1300), 3] : [2, dice.between(2050, 5000)];
  if (dice.chance(25)) return [dice.between(0, 24), dice.between(2, 2 ** dice.between(4, 11))];
  return [dice.between(0, 5), dice.between(2, 10)];
}

function someSlot(dice: Dice, cell: Cell): number {
  const last = cell.references.length - 1;
  return dice.chance(25) ? last : dice.between(0, Math.min(last, 7));
}

function somePayloadIndex(dice: Dice, cell: Cell): number {
  return dice.chance(30) ? cell.ints.length - 1 : dice.pick(sampledInts(cell.ints.length));
}

const allocate: Step = (thread) => {
  const [references, ints] = someShape(thread.dice);
  const value = someValue(thread.dice);
  const cell = make(references, ints, value);
  if (thread.canKeep(cell)) thread.assign(`make(${references}, ${ints}, ${value})`, cell);
};

const allocateRecord: Step = (thread) => {
  const { dice } = thread;
  const type = dice.pick(thread.plan.types);
  const value = someValue(dice);
  const cell = make(type.references, type.ints, value);
  if (!thread.canKeep(cell)) return;
  if (type.destructible) thread.destructibles.push(cell);
  const record = thread.freshName('record');
  thread.emit(`${type.name} ${record} = fill(alloc(${type.name}), ${type.references}, ${type.ints}, ${value});`);
  for (let slot = 0; slot < type.references; slot++) {
    const source = dice.pick(thread.variables);
    thread.emit(`${record}.r${slot} = ${source};`);
    cell.references[slot] = thread.roots.get(source)!;
  }
  thread.observe('member', `${record}.i${type.ints - 1}`, cell.ints.at(-1)!);
  thread.assign(record, cell);
  thread.emit(`${record} = null;`);
};

const buildList: Step = (thread) => {
  const { dice } = thread;
  const [length, value, circular] = [dice.between(1, 120), someValue(dice), dice.chance(50)];
  const head = list(length, value, circular);
  if (thread.canKeep(head)) thread.assign(`list(${length}, ${value}, ${circular})`, head);
};

const buildTree: Step = (thread) => {
  const [depth, value] = [thread.dice.between(1, 6), someValue(thread.dice)];
  const root = tree(depth, value);
  if (thread.canKeep(root)) thread.assign(`tree(${depth}, ${value})`, root);
};

const link: Step = (thread) => {
  const holder = thread.holding(hasReferences);
  if (!holder) return;
  const [slot, source] = [someSlot(thread.dice, holder.cell), thread.dice.pick(thread.variables)];
  thread.emit(`${holder.name}.object[${slot}] = ${source};`);
  holder.cell.references[slot] = thread.roots.get(source)!;
};

/** Leaves a new object known only to an older one, which is what a write barrier is for. */
const adopt: Step = (thread) => {
  const holder = thread.holding(hasReferences);
  const [references, value] = [thread.dice.between(0, 3), someValue(thread.dice)];
  const cell = make(references, 4, value);
  if (!holder || !thread.canKeep(cell)) return;
  const slot = someSlot(thread.dice, holder.cell);
  thread.emit(`${holder.name}.object[${slot}] = make(${references}, 4, ${value});`);
  holder.cell.references[slot] = cell;
};

/** Reads a reference out and may erase it behind, hiding the object from a marker that has not got there yet. */
const follow: Step = (thread) => {
  const holder = thread.holding(hasReferences);
  if (!holder) return;
  const slot = someSlot(thread.dice, holder.cell);
  const target = thread.dice.pick(thread.variables);
  thread.assign(`${holder.name}.object[${slot}]`, holder.cell.references[slot], target);
  if (target === holder.name || thread.dice.chance(50)) return;
  thread.emit(`${holder.name}.object[${slot}] = null;`);
  holder.cell.references[slot] = null;
};

const rotate: Step = (thread) => {
  const holder = thread.holding(({ references }) => references.length > 1 && references.length < 30);
  if (!holder) return;
  const turns = thread.dice.between(1, 20);
  thread.emit(`rotate(${holder.name}, ${turns});`);
  const { references } = holder.cell;
  references.push(...references.splice(0, turns % references.length));
};

const writeInt: Step = (thread) => {
  const holder = thread.holding(hasPayload);
  if (!holder) return;
  const [index, value] = [somePayloadIndex(thread.dice, holder.cell), someValue(thread.dice)];
  thread.emit(`${holder.name}.int[${index}] = ${value};`);
  holder.cell.ints[index] = value;
};

const drop: Step = (thread) => thread.assign('null', null);

const litter: Step = (thread) => {
  const { dice } = thread;
  const [references, ints] = dice.chance(30) ? [dice.between(0, 1), dice.between(0, 2)] : someShape(dice);
  const bytes = 24 + 8 * references + 4 * ints;
  const count = dice.between(1, Math.min(300, Math.ceil(50_000 / bytes)));
  if (thread.canLitter(count * bytes)) thread.emit(`litter(${count}, ${references}, ${ints});`);
};

const collect: Step = (thread) =>
  thread.emit(thread.dice.pick(['gc();', 'gcEden();', 'gcEden();', 'gcConcurrent();', 'gcConcurrent();', 'gcWait();']));

const collectDeepDown: Step = (thread) => {
  const depth = thread.dice.between(1, 80);
  thread.observe('descent', `descend(${depth}, ${thread.dice.chance(50)})`, (depth * (depth + 1)) / 2);
};

const sweep: Step = (thread) => thread.emit(`sweep(${thread.dice.chance(70) ? (thread.holding()?.name ?? '') : ''});`);

const askIfLive: Step = (thread) => {
  const held = thread.holding();
  if (held) thread.observe('live', `isLive(${held.name})`, true);
};

export function observeGraph(thread: Thread, name = thread.dice.pick(thread.variables)): void {
  thread.observe('digest', `digest(${name}, walk)`, digest(thread.roots.get(name)!));
}

const pointInside: Step = (thread) => {
  const holder = thread.holding(hasPayload);
  if (!holder) return;
  const [name, index] = [thread.freshName('inside'), somePayloadIndex(thread.dice, holder.cell)];
  thread.emit(`interior ${name} = interiorOf(${holder.name}, ${index});`);
  thread.roots.set(name, holder.cell);
  thread.interiors.push({ name, cell: holder.cell, index });
  if (thread.dice.chance(60)) thread.assign('null', null, holder.name);
};

const useInterior: Step = (thread) => {
  if (thread.interiors.length === 0) return;
  const { name, cell, index } = thread.dice.pick(thread.interiors);
  thread.observe('interior', `loadInt(${name})`, cell.ints[index]);
  cell.ints[index] = someValue(thread.dice);
  thread.emit(`storeInt(${name}, ${cell.ints[index]});`);
};

const plantWord: Step = (thread) => {
  const held = thread.holding();
  if (!held || !thread.plan.plantsWords) return;
  const address = `addressOf(${held.name}) + ${thread.dice.pick([0, 0, 0, 1, 8, 16, 48, 4096, 16384])}`;
  thread.emit(`word ${thread.freshName('word')} = ambiguous(${address});`, `isLive(${address});`);
};

const takeHash: Step = (thread) => {
  const held = thread.holding();
  if (!held) return;
  const [object, hash] = [thread.freshName('hashed'), thread.freshName('hash')];
  thread.emit(`object ${object} = ${held.name};`, `int ${hash} = hash(${object});`);
  thread.roots.set(object, held.cell);
  thread.hashes.push({ object, hash });
};

const checkHash: Step = (thread) => {
  if (thread.hashes.length === 0) return;
  const { object, hash } = thread.dice.pick(thread.hashes);
  thread.observe('same hash', `hash(${object}) == ${hash}`, true);
};

const makeHandle: Step = (thread) => {
  const held = thread.holding();
  if (!held) return;
  const kind = thread.dice.pick(['weak', 'weak', 'soft', 'phantom', 'tracker', 'tracker'] as const);
  const name = thread.freshName(kind);
  const [type, maker] = kind === 'tracker' ? [kind, 'track'] : [`${kind}ref`, `${kind}Ref`];
  thread.emit(`${type} ${name} = ${maker}(${held.name});`);
  thread.handles.push({ name, kind, referent: held.cell });
};

function referentOf({ name, kind }: Handle): string {
  return `get${kind[0].toUpperCase()}${kind.slice(1)}Referent(${name})`;
}

const useHandle: Step = (thread) => {
  if (thread.handles.length === 0) return;
  const handle = thread.dice.pick(thread.handles);
  const isReachable = thread.reachable().has(handle.referent);
  if (handle.kind === 'tracker') thread.emit(`${isReachable ? 'assertLive' : 'isLive'}(${handle.name});`);
  else if (isReachable) thread.assign(referentOf(handle), handle.referent);
  else thread.emit(`checkIfPresent(${referentOf(handle)}, ${handle.referent.ints[0]});`);
};

/** Straight after gc(), exactly the unreachable objects are dead. */
export const checkDeaths: Step = (thread) => {
  if (thread.plan.plantsWords) return;
  const reachable = thread.reachable();
  thread.emit('gc();');
  for (const handle of thread.handles) {
    const isDead = !reachable.has(handle.referent);
    if (handle.kind === 'tracker') thread.emit(`assert${isDead ? 'Dead' : 'Live'}(${handle.name});`);
    else thread.observe('cleared', `${referentOf(handle)} == null`, isDead);
  }
  if (thread.plan.threadCount > 1 || thread.dice.chance(50)) return;
  thread.emit('sweep();');
  thread.observe('destroyed', 'destructorCount()', thread.destructibles.filter((cell) => !reachable.has(cell)).length);
};

const WEIGHTS: [Step, number][] = [
  [allocate, 10],
  [allocateRecord, 7],
  [buildList, 3],
  [buildTree, 2],
  [link, 14],
  [adopt, 8],
  [follow, 6],
  [rotate, 2],
  [writeInt, 2],
  [drop, 2],
  [litter, 7],
  [collect, 8],
  [collectDeepDown, 1],
  [sweep, 2],
  [askIfLive, 2],
  [observeGraph, 7],
  [pointInside, 1],
  [useInterior, 2],
  [plantWord, 2],
  [takeHash, 1],
  [checkHash, 2],
  [makeHandle, 4],
  [useHandle, 3],
  [checkDeaths, 1],
];

/** Each step as often as its weight. */
export const STEPS: readonly Step[] = WEIGHTS.flatMap(([step, weight]) => new Array<Step>(weight).fill(step));
