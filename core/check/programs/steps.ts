import { includes, type Level } from '../levels';
import type { Dice } from './dice';
import { type Cell, digest, HEADER_INTS, list, make, sampledInts, tree } from './library';
import type { Step, Thread, Weighted } from './thread';
import { WEAK_WEIGHTS } from './weak-steps';

const MAX_PINS = 2;

const hasReferences = (cell: Cell): boolean => cell.references.length > 0;
const hasPayload = (cell: Cell): boolean => cell.ints.length > HEADER_INTS;
const someValue = (dice: Dice): number => dice.between(1, 1_000_000);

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

/** Hashes a held object or one of its children, so that many move, and die, with a hash. */
const hashLoosely: Step = (thread) => {
  const held = thread.holding();
  if (!held) return;
  const slot = held.cell.references.findIndex((child) => child !== null);
  const goesDown = slot >= 0 && thread.dice.chance(50);
  const [object, cell] = goesDown
    ? [`${held.name}.object[${slot}]`, held.cell.references[slot]!]
    : [held.name, held.cell];
  const known = thread.looseHashes.get(cell);
  if (known) return thread.observe('same hash', `hash(${object}) == ${known}`, true);
  thread.looseHashes.set(cell, thread.freshName('hash'));
  thread.emit(`int ${thread.looseHashes.get(cell)} = hash(${object});`);
};

const swap: Step = (thread) => {
  const { dice } = thread;
  const holder = thread.holding(hasReferences);
  if (!holder) return;
  const [slot, guess, source] = [someSlot(dice, holder.cell), dice.pick(thread.variables), dice.pick(thread.variables)];
  const knows = dice.chance(60);
  const swaps = knows || thread.roots.get(guess) === holder.cell.references[slot];
  const expected = knows ? `${holder.name}.object[${slot}]` : guess;
  thread.observe('swapped', `cas(${holder.name}, ${slot}, ${expected}, ${source})`, swaps);
  if (swaps) holder.cell.references[slot] = thread.roots.get(source)!;
};

/** Whether pinning works depends on the collector, so the result is never printed. */
const pin: Step = (thread) => {
  const held = thread.holding();
  if (!held || thread.pins.length === MAX_PINS) return;
  const [object, pinned] = [thread.freshName('fixed'), thread.freshName('pinned')];
  thread.emit(`object ${object} = ${held.name};`, `boolean ${pinned} = pin(${object});`);
  thread.emit(`int ${pinned}At = addressOf(${object});`);
  thread.roots.set(object, held.cell);
  thread.pins.push({ object, pinned });
};

const unpin: Step = (thread) => {
  if (thread.pins.length === 0) return;
  const { object, pinned } = thread.pins.shift()!;
  const check = `assert(addressOf(${object}) == ${pinned}At, "a pinned object has moved");`;
  thread.emit(`if (${pinned}) { ${check} unpin(${object}); }`);
  thread.assign('null', null, object);
};

const WEIGHTS: Weighted[] = [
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
  [sweep, 2, 'runtime'],
  [askIfLive, 2],
  [observeGraph, 7],
  [pointInside, 1, 'runtime'],
  [useInterior, 2, 'runtime'],
  [plantWord, 2, 'runtime'],
  [takeHash, 1, 'runtime'],
  [checkHash, 2, 'runtime'],
  [hashLoosely, 6, 'runtime'],
  [swap, 4, 'runtime'],
  [pin, 1, 'runtime'],
  [unpin, 2, 'runtime'],
  ...WEAK_WEIGHTS,
];

/** Each step that the level has, as often as its weight. */
export function stepsAt(level: Level): Step[] {
  return WEIGHTS.flatMap(([step, weight, needs = 'basic']) =>
    includes(level, needs) ? new Array<Step>(weight).fill(step) : [],
  );
}
