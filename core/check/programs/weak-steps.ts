// The model claims that a weak entry is whole while its object is reachable, and cleared only after a settling gc().
import { includes } from '../levels';
import { list, make } from './library';
import type { Handle, Step, Thread, Weighted } from './thread';

const MAKERS: Record<Handle['kind'], (object: string) => [type: string, call: string]> = {
  weak: (object) => ['weakref', `weakRef(${object})`],
  soft: (object) => ['softref', `softRef(${object})`],
  phantom: (object) => ['phantomref', `phantomRef(${object})`],
  tracker: (object) => ['tracker', `track(${object})`],
  jni: (object) => ['weakhandle', `weakHandle("jni", ${object})`],
  vm: (object) => ['weakhandle', `weakHandle("vm", ${object})`],
  tag: (object) => ['weakhandle', `tag(${object})`],
  sample: (object) => ['weakhandle', `sample(${object})`],
};
const KINDS = Object.keys(MAKERS) as Handle['kind'][];

function referentOf({ name, kind }: Handle): string {
  if (MAKERS[kind]('')[0] === 'weakhandle') return `getHandleReferent(${name})`;
  return `get${kind[0].toUpperCase()}${kind.slice(1)}Referent(${name})`;
}

function addHandle(thread: Thread, kind: Handle['kind'], object: string, referent: Handle['referent']): Handle {
  const handle = { name: thread.freshName(kind), kind, referent };
  const [type, call] = MAKERS[kind](object);
  thread.emit(`${type} ${handle.name} = ${call};`);
  thread.handles.push(handle);
  return handle;
}

function forget(thread: Thread, handle: Handle): void {
  thread.handles.splice(thread.handles.indexOf(handle), 1);
}

const makeHandle: Step = (thread) => {
  const held = thread.holding();
  const kinds = includes(thread.plan.level, 'weak') ? ([...KINDS, 'weak', 'tracker'] as const) : (['tracker'] as const);
  if (held) addHandle(thread, thread.dice.pick(kinds), held.name, held.cell);
};

const useHandle: Step = (thread) => {
  if (thread.handles.length === 0) return;
  const handle = thread.dice.pick(thread.handles);
  const isReachable = thread.reachable().has(handle.referent);
  if (handle.kind === 'tracker') thread.emit(`${isReachable ? 'assertLive' : 'isLive'}(${handle.name});`);
  else if (isReachable) thread.assign(referentOf(handle), handle.referent);
  else thread.emit(`checkIfPresent(${referentOf(handle)}, ${handle.referent.ints[0]});`);
};

const releaseHandle: Step = (thread) => {
  const handle = thread.handles.find(({ kind }) => kind === 'jni' || kind === 'vm');
  if (!handle) return;
  thread.emit(`releaseHandle(${handle.name});`);
  forget(thread, handle);
};

const crowd: Step = (thread) => {
  const count = thread.dice.between(1, 150);
  thread.observe('crowd', `crowd(${count})`, (count * (count + 1)) / 2);
};

const makeEphemeron: Step = (thread) => {
  const { dice } = thread;
  const key = thread.holding();
  const [length, seed] = [dice.between(1, 8), dice.between(1, 1000)];
  const fresh = { name: `list(${length}, ${seed}, false)`, cell: list(length, seed, false) };
  const value = dice.chance(50) ? thread.holding() : fresh;
  if (!key || !value || !thread.canKeep(fresh.cell)) return;
  const name = thread.freshName('pair');
  thread.emit(`ephemeron ${name} = ephemeron(${key.name}, ${value.name});`);
  thread.ephemerons.push({ name, key: key.cell, value: value.cell });
};

const useEphemeron: Step = (thread) => {
  if (thread.ephemerons.length === 0) return;
  const { name, key, value } = thread.dice.pick(thread.ephemerons);
  const [call, cell] = thread.dice.chance(70) ? [`ephemeronValue(${name})`, value] : [`ephemeronKey(${name})`, key];
  if (thread.reachable().has(key)) thread.assign(call, cell);
  else thread.emit(`checkIfPresent(${call}, ${cell.ints[0]});`);
};

const chain: Step = (thread) => {
  const [length, value] = [thread.dice.between(1, 30), thread.dice.between(1, 1000)];
  if (thread.plan.nestsReferences) thread.observe('chain', `chain(${length}, ${value})`, make(0, 3, value).ints[2]);
};

const addFinalizer: Step = (thread) => {
  const held = thread.holding();
  if (!held) return;
  thread.emit(`addFinalizer(note${thread.id}, ${held.name});`);
  thread.finalizable.push(held.cell);
};

/** The victim leads only to new objects and to ones that stay reachable, so which collection finds it does not matter. */
const resurrect: Step = (thread) => {
  const { dice, id, plan } = thread;
  const [length, value] = [dice.between(1, 10), dice.between(1, 1000)];
  const victim = make(4, 3, value);
  victim.references[0] = list(length, value, true);
  if (plan.plantsWords || !thread.canKeep(victim)) return;
  const [name, friend] = [thread.freshName('victim'), thread.holding()];
  thread.emit(`object ${name} = make(4, 3, ${value});`, `${name}.object[0] = list(${length}, ${value}, true);`);
  thread.emit(`${name}.object[1] = ${friend?.name ?? 'null'};`);
  victim.references[1] = friend?.cell ?? null;
  const watched = dice.chance(50) ? friend?.name : undefined;
  if (plan.nestsReferences) {
    thread.emit(`${name}.object[2] = asObject(weakRef(${watched ?? name}));`);
    thread.emit(`${name}.object[3] = asObject(ephemeron(${name}, make(0, 2, 0)));`);
  }
  const [weak, lasting] = [addHandle(thread, 'weak', name, victim), dice.pick(['phantom', 'jni', 'tag'] as const)];
  const survivor = addHandle(thread, lasting, name, victim);
  thread.emit(`addFinalizer(revive${id}, ${name});`, `${name} = null;`, 'gc();', 'awaitFinalizers();');

  thread.observe('weak to the revived', `${referentOf(weak)} == null`, true);
  thread.observe('revived', `${referentOf(survivor)} == revived${id}`, true);
  forget(thread, weak);
  if (plan.nestsReferences) {
    const referent = `getWeakReferent(asWeakRef(revived${id}.object[2]))`;
    thread.observe('revived reference', `${referent} == ${watched ?? 'null'}`, true);
    thread.observe('revived value', `ephemeronValue(asEphemeron(revived${id}.object[3])) != null`, true);
    thread.emit(`revived${id}.object[2] = null;`, `revived${id}.object[3] = null;`);
  }
  thread.assign(`revived${id}`, victim);
  thread.emit(`revived${id} = null;`);
};

/** Once the finalizers have run and gc() has followed, exactly the unreachable objects are dead. */
export const checkDeaths: Step = (thread) => {
  if (thread.plan.plantsWords) return;
  const reachable = thread.reachable();
  if (thread.finalizable.length > 0) {
    const due = thread.finalizable.filter((cell) => !reachable.has(cell));
    const shapes = due.reduce((sum, { ints }) => (sum + ints[0]) | 0, 0);
    thread.emit(`settle${thread.id}(${due.length});`);
    thread.observe('finalized', `finalized${thread.id}`, due.length);
    thread.observe('finalized shapes', `shapes${thread.id}`, shapes);
  }
  thread.emit('gc();');
  for (const handle of thread.handles) {
    const isDead = !reachable.has(handle.referent);
    if (handle.kind === 'tracker') thread.emit(`assert${isDead ? 'Dead' : 'Live'}(${handle.name});`);
    else thread.observe('cleared', `${referentOf(handle)} == null`, isDead);
  }
  for (const { name, key } of thread.ephemerons) {
    thread.observe('broken', `ephemeronValue(${name}) == null`, !reachable.has(key));
  }
  if (thread.plan.threadCount > 1 || thread.dice.chance(50) || !includes(thread.plan.level, 'runtime')) return;
  const tags = thread.handles.filter(({ kind, referent }) => kind === 'tag' && reachable.has(referent));
  if (includes(thread.plan.level, 'weak')) thread.observe('tags', 'handleCount("jvmti")', tags.length);
  thread.emit('sweep();');
  thread.observe('destroyed', 'destructorCount()', thread.destructibles.filter((cell) => !reachable.has(cell)).length);
};

export const WEAK_WEIGHTS: Weighted[] = [
  [makeHandle, 7],
  [useHandle, 5],
  [releaseHandle, 1, 'weak'],
  [crowd, 1, 'weak'],
  [makeEphemeron, 3, 'weak'],
  [useEphemeron, 3, 'weak'],
  [chain, 1, 'weak'],
  [addFinalizer, 2, 'weak'],
  [resurrect, 1, 'weak'],
  [checkDeaths, 1],
];
