import { describe, expect, test } from 'vitest';
import { COPYING, VARIED } from '../../run';
import { launched, stoppedHere } from './driver';
import { LIST } from './scripts';

// Left to itself, shenandoah would not evacuate a region for so little garbage.
const KINDS = `option heuristics "aggressive";
type Node { Node next; int value; }
Node shared; // shared
tracker litter() { return track(alloc(Node)); }
void main() {
  Node keep = alloc(Node);
  tracker gone = litter();
  weakref cleared = weakRef(alloc(Node));
  gc();
  int n = 0;
  while (n < 2000) { shared = alloc(Node); n = n + 1; }
  Node other = alloc(Node);
  weakref weak = weakRef(keep);
  tracker kept = track(keep);
  object array = alloc(1000, 2);
  array.object[700] = keep;
  array.int[1] = 7;
  interior inside = interiorOf(array, 1);
  word guess = ambiguous(addressOf(keep) + 8);
  word wild = ambiguous(12);
  if (true) { Node ended = keep; }
  string text = "hi";
  other = keep; // moved
  other = null; // here
  int later = 1;
}`;

describe.each(VARIED)('on %s', (collector) => {
  test('references expand through the graph, and lead back by name and by address', async () => {
    const driver = await stoppedHere(LIST, { collector });
    const { list, i } = await driver.children(await driver.scope('Locals'));
    expect(i).toMatchObject({ value: '4', variablesReference: 0 });
    expect(list).toMatchObject({ type: 'Node', __vscodeVariableMenuContext: 'cell' });
    expect(list.value).toMatch(new RegExp(`^#3 Node · live.* · \\d+ B at ${list.memoryReference}$`));
    const { next } = await driver.children(list);
    expect(await driver.children(next)).toMatchObject({ next: { value: 'null' }, value: { value: '20' } });
    expect(next.evaluateName).toBe('list.next');
    for (const text of [next.evaluateName, next.memoryReference, '#2']) {
      expect(await driver.value(text)).toContain(next.value);
      expect((await driver.ask('tricolor/find', { text })).cell).toBe(next.memoryReference);
    }
    expect((await driver.ask('evaluate', { expression: 'list', context: 'hover' })).result).toBe(list.value);
  });

  test('every kind of pointer shows where it leads', async () => {
    const driver = await stoppedHere(KINDS, { collector });
    const locals = await driver.children(await driver.scope('Locals'));
    for (const name of ['weak', 'kept', 'guess', 'ended']) {
      expect(locals[name].value).toContain(locals.keep.value);
      expect(locals[name].memoryReference).toBe(locals.keep.memoryReference);
    }
    expect(locals.inside.memoryReference).toBe(locals.array.memoryReference);
    expect(locals.cleared.value).toMatch(/^cleared #4 weakref/);
    expect(locals.wild).toMatchObject({ value: expect.stringMatching(/^0xc /), variablesReference: 0 });
    expect(locals.text.value).toBe('"hi"');
    expect(locals.later).toBeUndefined();
    expect(Object.keys(await driver.children(await driver.scope('Globals')))).toEqual(['shared']);
  });

  // Immix cannot reuse a line that has a survivor, nor semispace its other half.
  const reuses = collector !== 'semispace';
  test.runIf(reuses)('a tracker whose object was freed says so, though its cell has been used again', async () => {
    const driver = await stoppedHere(KINDS, { collector });
    const { gone } = await driver.children(await driver.scope('Locals'));
    expect(gone).toMatchObject({ value: expect.stringMatching(/#2 · dead: freed/), variablesReference: 0 });
    expect(await driver.value(gone.value.split(' ').at(-1))).toMatch(/#\d+ Node · live/);
    expect(await driver.value('why gone')).toMatch(/^#2 is dead: it has been freed/);
    await expect(driver.ask('tricolor/find', { text: 'gone' })).rejects.toThrow(/#2 has been freed/);
  });

  test('big objects and the roots are paged', async () => {
    const driver = await stoppedHere(KINDS, { collector });
    const array = await driver.ask('evaluate', { expression: 'array' });
    expect(array.indexedVariables).toBe(1002);
    expect(await driver.children(array, { filter: 'named' })).toEqual({});
    const page = await driver.children(array, { filter: 'indexed', start: 700, count: 2 });
    expect(Object.keys(page)).toEqual(['object[700]', 'object[701]']);
    expect(await driver.value(page['object[700]'].evaluateName)).toMatch(/^#1 Node/);
    expect(await driver.children(array, { start: 1001, count: 50 })).toMatchObject({ 'int[1]': { value: '7' } });

    const roots = await driver.scope('Roots');
    expect(roots.indexedVariables).toBe(
      'shared keep cleared other weak array inside guess wild ended'.split(' ').length,
    );
    expect(Object.keys(await driver.children(roots, { start: 0, count: 2 }))).toEqual([
      'global shared',
      'keep in main()',
    ]);
  });

  test('inline verdicts cover every variable that leads to a cell', async () => {
    const driver = await stoppedHere(KINDS, { collector });
    const { verdicts } = await driver.ask('tricolor/inlineVerdicts');
    const named = Object.fromEntries(verdicts.map((verdict) => [verdict.variable, verdict]));
    expect(Object.keys(named).join(' ')).toBe('keep gone cleared other weak kept array inside guess ended shared');
    for (const { variable, line, column } of verdicts)
      expect(KINDS.split('\n')[line - 1].startsWith(variable, column - 1)).toBe(true);
    expect(named.other).toMatchObject({ line: driver.line('moved'), object: '#1 Node', live: true });
    expect(named.gone).toMatchObject({ object: '#2', live: false, state: 'free', freed: true });
    expect(named.shared.line).toBe(driver.line('shared'));
  });

  test('why gives the verdict, its tests, the path and the difference', async () => {
    const driver = await stoppedHere(LIST, { collector });
    expect(await driver.value('why list.next')).toMatch(/Reachable: middle in main\(\) → #2 Node/);
    const why = await driver.value('why last');
    const { verdict, difference } = await driver.ask(
      'tricolor/liveness',
      await driver.ask('tricolor/find', { text: '#1' }),
    );
    const parts = [verdict.brief, verdict.reason, ...verdict.tests.map(({ question }) => question), difference.text];
    for (const part of [...parts, 'Unreachable', 'Floating garbage', `:${driver.line('alloc')}:`])
      expect(why).toContain(part);
    await expect(driver.value('why middle.next')).rejects.toThrow('it is null');
    expect(await driver.value('help')).toMatch(/why EXPR[^]*digest/);
  });

  test('the panels can go from the heap down to a word, and see what changed', async () => {
    const driver = await stoppedHere(LIST, { collector });
    const { title, stop, spaces, focus } = await driver.ask('tricolor/overview');
    expect([title, stop]).toEqual(['test.gcs', `Before line ${driver.line('here')}.`]);
    const { cell, block } = await driver.ask('tricolor/find', { text: 'last' });
    expect(focus).toEqual({ block });
    const space = spaces.find(({ blockCount }) => blockCount > 0).id;
    expect((await driver.ask('tricolor/blocks', { space, start: 0, count: 9 })).blocks).toMatchObject([{ id: block }]);
    const detail = await driver.ask('tricolor/cell', { cell, firstWord: 1, wordCount: 1 });
    expect(detail).toMatchObject({ object: '#1 Node', words: [{ offset: 8 }] });
    await driver.go('next');
    if (COPYING.includes(collector)) return expect(driver.ask('tricolor/block', { block })).rejects.toThrow(/no block/);
    const { cells } = await driver.ask('tricolor/block', { block });
    expect(cells.find(({ id }) => id === cell)).toMatchObject({
      was: detail.state,
      state: expect.stringMatching(/free|dead/),
    });
  });
});

test('each frame of a recursion has its own values and verdicts', async () => {
  const driver = await stoppedHere(`void down(int n) {
      object mine = alloc(0, 1);
      if (n > 0) { down(n - 1); } else {
        print(n); // here
      }
    }
    void main() { down(2); }`);
  const stack = await driver.stack();
  expect(stack.map(({ name }) => name)).toEqual(['down', 'down', 'down', 'main']);
  expect([await driver.value('n'), await driver.value('n', stack[2].id)]).toEqual(['0', '2']);
  expect((await driver.ask('tricolor/inlineVerdicts')).verdicts).toMatchObject([{ object: '#3 object' }]);
  const outer = await driver.ask('tricolor/inlineVerdicts', { frameId: stack[2].id });
  expect(outer.verdicts).toMatchObject([{ object: '#1 object' }]);
});

test('a name means the variable in scope, and hidden ones are told apart', async () => {
  const driver = await launched(`int g = 1;
    void main() {
      if (true) { int x = 2; int g = 3; }
      if (true) { int x = 4;
        print(x); // here
      }
    }`);
  await driver.breakAt({ line: driver.line('here'), condition: 'x == 4 && g == 1' });
  await driver.begin();
  const locals = Object.values(await driver.children(await driver.scope('Locals')));
  expect(locals.map(({ name, value }) => `${name}=${value}`)).toEqual(['x (line 3)=2', 'g (line 3)=3', 'x=4']);
});
