import { describe, expect, test } from 'vitest';
import { COPYING, VARIED } from '../../run';
import { initialized, launched, stoppedHere } from './driver';

/** #1 is `kept`, and #2 hangs from it until it is cut off. `jsc` frees it only when it wants the room. */
const SCRIPT = `type Node { Node next; int value; }
int total;
void attach(Node parent) {
  Node child = alloc(Node);
  parent.next = child; // attach
  child.value = 7;
}
void main() {
  Node kept = alloc(Node);
  attach(kept); // here
  kept.value = 1; // one
  total = 5; // total
  gc(); // first
  kept.value = 2; // two
  kept.next = null; // cut
  gc(); // second
  sweep();
  Node again = alloc(Node);
  gc();
  print("done");
}`;
const MOVING = ['semispace', 'shenandoah'];

const sentence = async (driver) => (await driver.ask('tricolor/overview')).stop;
const addressOf = async (driver, expression) => (await driver.ask('evaluate', { expression })).memoryReference;

async function sentences(text, options, ...breakpoints) {
  const driver = await launched(text, options);
  const set = await driver.breakOn(...breakpoints.map((each) => (each.name ? each : { name: each })));
  expect(set.filter(({ verified }) => !verified)).toEqual([]);
  return { driver, said: await driver.everyStop(() => sentence(driver)) };
}

/** From a stop to the run's end, and back to its start. Gives the stops of the way there. */
async function thereAndBack(driver) {
  const look = async () => [driver.stopped.description, await sentence(driver), await driver.value('digest')];
  await driver.ask('setExceptionBreakpoints', { filters: ['exit'] });
  await driver.go('tricolor/jump', { clock: 0 });
  const [forwards, backwards] = [[], []];
  while ((await driver.go()).reason !== 'exit') forwards.push(await look());
  while ((await driver.go('reverseContinue')).reason !== 'entry') backwards.unshift(await look());
  expect(backwards).toEqual(forwards);
  return forwards.map(([, said]) => said);
}

describe.each(VARIED)('on %s', (collector) => {
  // Left to itself, Shenandoah finds so little garbage not worth an evacuation.
  const options = { collector, ...(collector === 'shenandoah' && { heuristics: 'aggressive' }) };

  test('an object is followed from its first store to its end', async () => {
    const names = ['gc:written #1', 'gc:written total', 'gc:unreachable #2', 'gc:freed #2'];
    const { driver, said } = await sentences(SCRIPT, options, ...names);
    const by = (mark) => `by main on line ${driver.line(mark)}`;
    expect(said).toEqual([
      `#1 Node.next has been set to #2 Node ${by('attach')}. It was null.`,
      `#1 Node.value has been set to 1 ${by('one')}. It was 0.`,
      `total has been set to 5 ${by('total')}. It was 0.`,
      `#1 Node.value has been set to 2 ${by('two')}. It was 1.`,
      `#1 Node.next has been set to null ${by('cut')}. It was #2 Node. ` +
        `#2 Node has been made unreachable ${by('cut')}. The last path to it led through #1 Node.next.`,
      expect.stringMatching(/^#2 Node at 0x\w+ is about to be freed by /),
    ]);
  });

  test('an object is marked or moved in each collection that finds it, and in no other', async () => {
    const name = COPYING.includes(collector) ? 'gc:moved #2' : 'gc:marked #2';
    const driver = await launched(SCRIPT, options);
    await driver.breakOn({ name });
    const cycles = await driver.everyStop(() => driver.value('cycle'));
    expect(cycles).toEqual(['1']);
  });

  test.each(['packet', 'atomic'])('reverse continue makes the stops of continue, at %s grain', async (grain) => {
    const driver = await stoppedHere(SCRIPT, { ...options, grain });
    const { choices } = await driver.ask('tricolor/breakChoices', await driver.ask('tricolor/find', { text: 'kept' }));
    await driver.breakAt();
    const set = await driver.breakOn(
      ...choices.map(({ name }) => ({ name, hitCondition: name.includes('+') ? '% 2' : undefined })),
      { name: 'gc:unreachable #2', hitCondition: '1' },
      { name: 'gc:freed #2' },
    );
    expect(set.filter(({ verified }) => !verified)).toEqual([]);
    const said = (await thereAndBack(driver)).join('\n');
    const ofCollector = MOVING.includes(collector)
      ? [/been (copied|slid)/, /emptied/]
      : [/marked from a root/, /swept/];
    for (const expected of [/been set/, /been changed/, /unreachable/, /freed/, ...ofCollector])
      expect(said).toMatch(expected);
  });

  test('the changes reported of a word lead from its first value to its last, and leave the digest alone', async () => {
    const plain = await launched(SCRIPT, { ...options, grain: 'atomic' }, ['exit']);
    await plain.begin();
    const driver = await stoppedHere(SCRIPT, { ...options, grain: 'atomic' });
    const memoryReference = await addressOf(driver, 'kept');
    const read = async () => {
      const { data } = await driver.ask('readMemory', { memoryReference, count: 8 });
      return `0x${Buffer.from(data, 'base64').readBigUint64LE().toString(16)}`;
    };
    await driver.breakOn({ name: `gc:changed ${memoryReference}` });
    await driver.filter('exit');
    let word = await read();
    while ((await driver.go()).reason !== 'exit')
      expect(await sentence(driver)).toContain(`changed from ${word} to ${(word = await read())} by `);
    expect(await read()).toBe(word);
    expect(await driver.value('digest')).toBe(await plain.value('digest'));
  });
});

test('a change is put down to the line or the phase that made it', async () => {
  const driver = await stoppedHere(SCRIPT, { collector: 'semispace', grain: 'atomic' });
  const cell = await addressOf(driver, 'kept');
  await driver.breakOn({ name: `gc:changed ${cell}+16` });
  await driver.breakAt();
  const said = await thereAndBack(driver);
  expect(said[1]).toMatch(new RegExp(`\\(#1 Node.next\\) has been changed from 0x0 .* line ${driver.line('attach')}`));
  expect(said.join('\n')).toMatch(/\(the header of .*#1 Node\) .* phase of collection 1, at the step "/);
});

test('an object that a compaction slides has moved', async () => {
  const text = `type Node { Node next; }
    void main() {
      object gap = alloc(0, 1000); object big = alloc(1, 508);
      Node kept = alloc(Node);
      tracker moved = track(kept);
      gap = null; // here
      object huge = alloc(0, 2700);
      assertMoved(moved);
    }`;
  const driver = await stoppedHere(text, { collector: 'shenandoah', heap: '16K', regionSize: '1K' });
  const before = await addressOf(driver, 'kept');
  await driver.breakOn({ name: 'gc:moved #3', condition: `from == ${before}` });
  await driver.go();
  expect(await sentence(driver)).toContain(`slid from ${before} to ${await addressOf(driver, 'kept')} by `);
  await driver.breakAt();
  expect(await thereAndBack(driver)).toHaveLength(1);
});

test('a return, an assignment and the end of a thread each make an object unreachable', async () => {
  const text = `void make() {
      object inner = alloc(0, 1); // make
    }
    void main() {
      make();
      object outer = alloc(0, 1);
      weakref weak = weakRef(outer);
      outer = null; // drop
      outer = getWeakReferent(weak);
      outer = null; // again
      spawn(make);
      int i = 0;
      while (i < 5000) { i = i + 1; }
    }`;
  const { driver, said } = await sentences(text, {}, 'gc:unreachable #1', 'gc:unreachable #2', 'gc:unreachable #4');
  expect(said).toEqual([
    expect.stringMatching(/^#1 object .* by main between line 3 and line 6\. .* inner in make\(\)\.$/),
    expect.stringContaining(`on line ${driver.line('drop')}. The last path to it led through outer in main().`),
    expect.stringContaining(`on line ${driver.line('again')}.`),
    expect.stringMatching(/^#4 object .* by thread 1 /),
  ]);
});

test('every kind of store is seen, in code hot enough to be compiled', async () => {
  const text = `void main() {
      object o = alloc(2, 2);
      int i = 0;
      while (i < 9000) { o.int[0] = i; i = i + 1; }
      storeInt(interiorOf(o, 1), 3);
      cas(o, 1, o, o);
      cas(o, 1, null, o);
    }`;
  const { said } = await sentences(text, {}, { name: 'gc:written #1', condition: 'field != "int[0]" || old == 8000' });
  const raw = await sentences(text.replace('cas(o, 1, null, o)', 'rawStore(o, 1, o)'), {}, 'gc:written #1.object[1]');
  expect([...said, ...raw.said].map((each) => each.split(' by ')[0])).toEqual([
    '#1 object.int[0] has been set to 8001',
    '#1 object.int[1] has been set to 3',
    '#1 object.object[1] has been set to #1 object',
    '#1 object.object[1] has been set to #1 object',
  ]);
});

test('a store is no GC event, and a stop at one can be gone back to with no breakpoint', async () => {
  const driver = await stoppedHere(SCRIPT, { collector: 'semispace' });
  await driver.breakOn({ name: 'gc:written #1', condition: 'new == 2 && field == "value"' });
  const headings = [];
  while (headings.length < 2) headings.push((await driver.go('tricolor/step', { to: 'event' })).description);
  expect(headings).toEqual(['Paused on allocate: #2 Node', 'Paused on collection']);

  await driver.go();
  const { moment } = await driver.ask('tricolor/position');
  const seen = async () => [await driver.value('old * 10 + new'), await driver.value('digest'), await sentence(driver)];
  const first = await seen();
  expect(first[0]).toBe('12');
  await driver.breakOn();
  await driver.go('tricolor/jump', { clock: 0 });
  await driver.go('tricolor/jump', { moment });
  expect(await seen()).toEqual(first);
});

test('a variable, a field, a global, an expression and an address each take a data breakpoint', async () => {
  const driver = await stoppedHere(SCRIPT);
  const info = (name, container?, more?) =>
    driver.ask('dataBreakpointInfo', { name, variablesReference: container?.variablesReference, ...more });
  const locals = await driver.scope('Locals');
  const { kept } = await driver.children(locals);
  const [object, field, global] = [
    await info('kept', locals),
    await info('value', kept),
    await info('total', await driver.scope('Globals')),
  ];
  expect([object, field, global].map(({ description }) => description)).toEqual(
    ['#1 Node', '#1 Node.value', 'total'].map((what) => `${what} is written`),
  );
  expect([await info('kept'), await info('(kept).value'), await info('total')]).toEqual([object, field, global]);
  for (const name of ['1 + 2', 'nothing', 'kept.next.value']) expect((await info(name)).dataId).toBeNull();
  expect((await info('world', await driver.scope('Collector'))).dataId).toBeNull();

  const bytes = await info(kept.memoryReference, undefined, { asAddress: true, bytes: 24 });
  const breakpoints = [{ ...field, hitCondition: '2' }, global, { ...bytes, condition: 'new == #2' }];
  await driver.ask('setDataBreakpoints', { breakpoints });
  const lines = [];
  while ((await driver.go()).reason) lines.push([driver.stopped.reason, (await driver.top()).line]);
  expect(lines).toEqual(['attach', 'total', 'two'].map((mark) => ['data breakpoint', driver.line(mark)]));
});

test('a breakpoint on a thing outlives a restart, and lies idle in another script or collector', async () => {
  const driver = await stoppedHere(SCRIPT);
  await driver.breakAt();
  const names = ['gc:freed #2 in test.gcs', 'gc:freed #2 in other.gcs', 'gc:swept 0x4000 in test.gcs on marksweep'];
  const set = await driver.breakOn(...names.map((name) => ({ name })));
  expect(set.map(({ verified }) => verified)).toEqual([true, false, false]);
  expect(set[1].message).toBe('It is for other.gcs, and this run is test.gcs on jsc.');
  expect(driver.written('console')).toBe('');
  const again = await driver.go('restart', { arguments: { program: driver.program, collector: 'semispace' } });
  expect(again.description).toBe('Paused on #2 Node freed');
});

test('a breakpoint on a thing that could never be hit says why', async () => {
  const driver = await launched(SCRIPT);
  const problems = {
    'gc:moved #1': /jsc never moves/,
    'gc:marked': /write #42/,
    'gc:freed #0': /numbered from 1/,
    'gc:written #1.nxet': /No type has a field 'nxet'.*next/,
    'gc:written totl': /no global 'totl'.*total/,
    'gc:swept 0x10': /0x10 is not between 0x4000/,
    'gc:changed 0xfffffffff': /0xfffffffff is not between/,
    'gc:changed 0x4000+0': /from 1 to 256 bytes/,
    'gc:changed 0x4000+257': /from 1 to 256 bytes/,
    'gc:move #1': /moved/,
  };
  const set = await driver.breakOn(...Object.keys(problems).map((name) => ({ name })));
  expect(set.map(({ message }) => message)).toEqual(Object.values(problems).map((each) => expect.stringMatching(each)));
});

test('the console completes names, commands, and the fields of the very object', async () => {
  const driver = await stoppedHere(SCRIPT);
  const labels = async (text, column = text.length + 1) =>
    (await driver.ask('completions', { text, column })).targets.map(({ label, length }) => `${label} ${length}`);
  expect(await labels('ke + 1', 3)).toEqual(['kept 2']);
  expect(await labels('why kept.')).toEqual(['next 0', 'value 0']);
  expect(await labels('dig')).toEqual(['digest 3']);
  expect(await labels('scope == "e')).toEqual(['"eden" 2']);
  expect(await (await initialized()).ask('completions', { text: 'k', column: 2 })).toEqual({ targets: [] });
});

test("a condition is checked against its own breakpoint's names, before the run has started", async () => {
  const driver = await launched(SCRIPT);
  const check = (name, text) => driver.ask('tricolor/checkCondition', { name, text });
  expect((await check('gc:written #1', 'old < new')).problem).toBeUndefined();
  expect((await check('gc:mark', 'size > old')).problem).toMatchObject({ start: 7, end: 10 });
  expect((await check('gc:mark', 'fr')).completions.items).toMatchObject([{ text: 'from' }]);
});

test('memory is read within its bounds, and the client is told when to read again', async () => {
  const driver = await launched(SCRIPT, { heap: '1M' }, [], { supportsMemoryEvent: true });
  await driver.breakAt({ line: driver.line('here') });
  await driver.begin();
  const read = (memoryReference, offset, count) => driver.ask('readMemory', { memoryReference, offset, count });
  const cell = await addressOf(driver, 'kept');
  const stale = [];
  driver.on('memory', ({ body }) => stale.push(body));
  // After JSC's header of 8 bytes and one reference.
  const value = async () => Buffer.from((await read(cell, 16, 4)).data, 'base64').readInt32LE();
  expect(await value()).toBe(0);
  await driver.breakAt({ line: driver.line('total') });
  await driver.go();
  expect(stale).toEqual([{ memoryReference: cell, offset: 16, count: 4 }]);
  expect(await value()).toBe(1);

  expect(await read('0x1000', -16, 64)).toEqual({ address: '0xff0', unreadableBytes: 16 });
  const rest = await read('0x1000', 0, 2 ** 22);
  const end = 0x1000 + Buffer.from(rest.data, 'base64').length;
  expect(end + rest.unreadableBytes).toBe(0x1000 + 2 ** 22);
  expect(await read(`${end}`, -3, 8)).toMatchObject({ data: 'AAAA', unreadableBytes: 5 });
  expect(await read('0x100000000', 0, 8)).toEqual({ address: '0x100000000', data: '', unreadableBytes: 8 });
  await expect(read(cell, 0, 2 ** 22 + 1)).rejects.toThrow(/at most 4194304/);
  await expect(read('kept', 0, 1)).rejects.toThrow(/expected an address/);
  await expect(read('0x10', -17, 1)).rejects.toThrow(/below address 0/);
});
