// Each case breaks jsc or marksweep in a way that no fault does. One invariant must say so, and lead to the right step.
import { expect, it } from 'vitest';
import { JSC } from '../../core/collectors/jsc';
import { Bit } from '../../core/collectors/jsc/directory';
import { MARKSWEEP } from '../../core/collectors/marksweep';
import { boot } from '../run';
import { blameIn } from './blame';
import { after, replaceProtocol } from './sabotage';

const CASES = [
  {
    collector: 'jsc',
    breaks: 'remembered-set',
    how: 'the barrier does nothing',
    body: 'object old = alloc(2, 0); gc(); old.object[0] = alloc(0, 1); old.object[1] = old; gcEden();',
    sabotage: ({ collector }) => replaceProtocol(collector.barrier, 'slowPath', () => {}),
    cause: /main on line 1 stored #2 object in #1.object\[0\]/,
  },
  {
    collector: 'jsc',
    breaks: 'survivors-black',
    how: 'a visit leaves the cell grey',
    body: 'object a = alloc(0, 1); gc();',
    sabotage: ({ collector }) => replaceProtocol(collector.marker, 'visitChildren', () => {}),
    cause: /changed bits 24-31 .* from 00000001 to 00000010 .*PossiblyGrey/,
  },
  {
    collector: 'jsc',
    breaks: 'empty-block',
    how: 'the directory never hears of a mark',
    body: 'object a = alloc(0, 1); gc();',
    sabotage({ collector: { space } }) {
      const set = space.set.bind(space);
      space.set = (block, bit, value) => bit !== Bit.MarkingNotEmpty && set(block, bit, value);
    },
    cause: /collector thread in the fixpoint phase of collection 1 marked #1/,
  },
  {
    collector: 'jsc',
    breaks: 'free-list',
    how: 'a sweep ignores the marks, and tells nobody what it frees',
    body: 'object b = alloc(0, 1); object a = alloc(0, 1); b = null; gc(); b = alloc(0, 1);',
    sabotage({ collector, host }) {
      collector.sweeper.areMarksUseful = () => false;
      host.free = () => {};
    },
    cause: /main on line 1 changed the 32 bits at 0x4018/,
  },
  {
    collector: 'jsc',
    breaks: 'destructor-once',
    how: 'zaps are undone',
    body: 'tracker t = track(alloc(File)); gc(); sweep(t); gc(); sweep(t);',
    sabotage({ collector: { sweeper }, memory }) {
      const destroy = sweeper.destroy.bind(sweeper);
      sweeper.destroy = (cell, step) => {
        const shape = memory.i32[cell >> 2];
        destroy(cell, step);
        memory.i32[cell >> 2] = shape;
      };
    },
    cause: /main on line 1 ran the destructor of #1 File/,
  },
  {
    collector: 'marksweep',
    breaks: 'marks-start-clear',
    how: 'the sweep leaves a mark',
    body: 'object a = alloc(0, 1); gc(); gc();',
    sabotage: ({ collector, memory }) => after(collector, 'sweepBlock', (block) => (memory.u8[block + 4] = 1)),
    cause: /roots phase of collection 1 changed the 32 bits at 0x4004 from 0x0 to 0x1/,
  },
  {
    collector: 'marksweep',
    breaks: 'free-list',
    how: 'a survivor is left on a list',
    body: 'object a = alloc(0, 1); gc();',
    sabotage({ collector }) {
      const { space } = collector;
      after(collector, 'sweepBlock', (block) => space.giveBack(block, space.cellBytes(block)));
    },
    cause: /sweep phase of collection 1 changed the 32 bits at 0x400[48]/,
  },
  {
    collector: 'marksweep',
    breaks: 'tricolour',
    how: 'a scan follows nothing',
    body: 'object a = alloc(1, 0); a.object[0] = alloc(0, 1); gc();',
    sabotage: ({ collector }) => (collector.scan = () => {}),
    cause: /roots phase of collection 1 marked #1/,
  },
  {
    collector: 'marksweep',
    breaks: 'reachable-not-freed',
    how: 'a mark is lost before the sweep',
    body: 'object a = alloc(0, 1); gc();',
    sabotage: ({ collector, memory }) => after(collector.space, 'forgetFreeLists', () => (memory.u8[0x4004] = 0)),
    cause: /weak phase of collection 1 turned the verdict on #1 object from live to dead/,
  },
];

it.each(CASES)('on $collector, $breaks fails if $how', ({ collector, breaks, body, sabotage, cause }) => {
  const start = () =>
    boot(`destructible type File { int fd; } void main() { ${body} }`, { collector, heap: '64K', verify: true })
      .machine;
  expect(start().run().failure).toBeUndefined();
  const { violation, blame } = blameIn(start(), sabotage);
  expect(violation?.invariant).toBe(breaks);
  expect(blame?.sentence).toMatch(cause);
});

it.each([JSC, MARKSWEEP])('every invariant of $name is seen to fail', ({ name, invariants }) => {
  const broken = CASES.filter(({ collector }) => collector === name).map(({ breaks }) => breaks);
  expect(broken).toEqual(expect.arrayContaining(invariants!.map(({ name }) => name)));
});
