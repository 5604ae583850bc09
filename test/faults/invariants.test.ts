// Each case breaks a moving or poisoning collector in a way that no fault does, and one invariant must say so.
import { expect, it } from 'vitest';
import { POISONED } from '../../core/collectors/poisoned';
import { SEMISPACE } from '../../core/collectors/semispace';
import { SHENANDOAH } from '../../core/collectors/shenandoah';
import { boot } from '../run';

const PAIR = 'object a = alloc(1, 1); a.object[0] = alloc(1, 1); object litter = alloc(0, 1); litter = null;';
const WEAKLY = `${PAIR} weakref w = weakRef(a); weakhandle h = weakHandle("jni", a); gc();`;
const nothing = function* () {};

/** Runs `then` with the arguments of each call of the method, once that call is over. */
function after(owner, method: string, then) {
  const original = owner[method].bind(owner);
  owner[method] = (...args) => {
    const result = original(...args);
    then(...args);
    return result;
  };
}

const CASES = [
  {
    collector: 'semispace',
    breaks: 'copied-once',
    how: 'a worker leaves a spare copy behind',
    body: `${PAIR} gc();`,
    sabotage({ workers: [worker], contexts: [context] }) {
      const copy = context.copy.bind(context);
      context.copy = function* (object) {
        yield* copy(object);
        worker.nodes.pop();
        return yield* copy(object);
      };
    },
  },
  {
    collector: 'semispace',
    breaks: 'one-surviving-copy',
    how: 'every claim wins',
    body: `${PAIR} object again = a; gc();`,
    options: { gcByte: 'middle' },
    sabotage({ forwarding }) {
      forwarding.attemptToForward = function* () {
        return 0;
      };
    },
  },
  {
    collector: 'semispace',
    breaks: 'to-space',
    how: 'slots are not updated',
    body: `${PAIR} gc();`,
    sabotage: ({ spaces, host }) => after(spaces, 'flip', () => (host.memory.storeReference = () => {})),
  },
  {
    collector: 'semispace',
    breaks: 'unforwarded-at-start',
    how: 'a large object keeps its mark',
    body: 'object large = alloc(0, 1000); gc(); gc();',
    sabotage: ({ gcByte }) => (gcByte.reset = () => {}),
  },
  {
    collector: 'semispace',
    breaks: 'weak-entry-current',
    how: 'weak references keep the old address',
    body: WEAKLY,
    sabotage: ({ host }) => (host.weak.references.weakrefs.process = nothing),
  },
  {
    collector: 'poisoned',
    breaks: 'poison-bit',
    how: 'tracing stores slots back without the bit',
    body: `${PAIR} gc();`,
    sabotage: ({ space, host: { memory } }) =>
      after(space, 'prepare', () => (memory.storeReference = (slot, target) => (memory.i32[slot >> 2] = target))),
  },
  {
    collector: 'poisoned',
    breaks: 'fresh-mark-state',
    how: 'the mark state does not advance',
    body: `${PAIR} gc(); gc();`,
    sabotage: ({ space }) => after(space, 'prepare', () => (space.state.markState = space.state.allocState)),
  },
  {
    collector: 'poisoned',
    breaks: 'free-list',
    how: 'a marked cell is linked in without being freed',
    body: `${PAIR} gc(); sweep();`,
    sabotage: ({ space, host }) =>
      after(space, 'release', () => {
        host.free = () => {};
        space.isMarked = () => false;
      }),
  },
  {
    collector: 'poisoned',
    breaks: 'valid-root',
    how: 'the header of a global is wiped',
    body: 'global = alloc(0, 1); gc();',
    sabotage: ({ space, host }) => after(space, 'prepare', () => host.memory.storeWord(host.roots()[0].object, 0, 0)),
  },
  {
    collector: 'poisoned',
    breaks: 'weak-entry-current',
    how: 'a reference to a dead object is not cleared',
    body: 'weakref w = weakRef(alloc(0, 1)); gc();',
    sabotage: ({ host }) => (host.weak.references.weakrefs.process = nothing),
  },
  {
    collector: 'shenandoah',
    breaks: 'snapshot',
    how: 'a store does not save the value that it overwrites',
    body: `${PAIR} gcConcurrent(); object taken = a.object[0]; a.object[0] = null; gcWait();`,
    sabotage: ({ barriers }) => (barriers.enqueue = nothing),
  },
  {
    collector: 'shenandoah',
    breaks: 'roots-in-to-space',
    how: 'the roots are not evacuated',
    body: `${PAIR} gc();`,
    sabotage: ({ evacuator }) => (evacuator.evacuateRoots = nothing),
  },
  {
    collector: 'shenandoah',
    breaks: 'cset-evacuated',
    how: 'the workers are given no regions',
    body: `${PAIR} gc();`,
    sabotage: ({ gang }) => (gang.assign = () => {}),
  },
  {
    collector: 'shenandoah',
    breaks: 'references-updated',
    how: 'weak slots are not updated',
    body: WEAKLY,
    sabotage({ updater, host: { objects, weak } }) {
      const update = updater.updateSlots.bind(updater);
      updater.updateSlots = (object) => (weak.kindOf(objects.shapeOf(object)) ? nothing() : update(object));
    },
  },
  {
    collector: 'shenandoah',
    breaks: 'weak-entry-current',
    how: 'weak handles are not updated',
    body: WEAKLY,
    sabotage: ({ host }) => (host.weak.updateAddresses = () => {}),
  },
  {
    collector: 'shenandoah',
    breaks: 'to-space',
    how: 'loads have no barrier',
    body: `${PAIR} gcConcurrent(); while (gcCount() == 0) { object b = a.object[0]; b.int[0] = 1; }`,
    options: { quantum: 1 },
    sabotage: ({ barriers }) => (barriers.isInFromSpace = () => false),
  },
  {
    collector: 'shenandoah',
    breaks: 'one-surviving-copy',
    how: 'the loser of a race publishes its copy too',
    body: `${PAIR} object again = a; gc();`,
    options: { compactHeaders: false },
    sabotage({ forwarding }) {
      forwarding.tryUpdateForwardee = function* (_object, copy) {
        return copy;
      };
    },
  },
];

it.each(CASES)('on $collector, $breaks fails if $how', ({ collector, breaks, body, options, sabotage }) => {
  const text = `object global; void main() { ${body} }`;
  const heuristics = collector === 'shenandoah' ? { heuristics: 'aggressive' } : {};
  const start = () =>
    boot(text, { collector, heap: '64K', verify: true, ...heuristics, ...options }, { tier: 'generators' });
  expect(start().machine.run().failure).toBeUndefined();
  const { machine } = start();
  sabotage(machine.collector);
  expect(machine.run().failure?.violation?.invariant).toBe(breaks);
});

it.each([SEMISPACE, POISONED, SHENANDOAH])(
  'every invariant of $name is seen to fail',
  ({ name, faults, invariants }) => {
    const broken = [...faults!, ...CASES.filter(({ collector }) => collector === name)].map(({ breaks }) => breaks);
    expect(broken).toEqual(expect.arrayContaining(invariants!.map(({ name }) => name)));
  },
);
