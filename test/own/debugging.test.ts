import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { initialized } from '../server/adapter/driver';
import { changed, lineOf, MARK_COMPACT, TRY } from './sources';

async function debugging(breakpoints: object[], source = MARK_COMPACT) {
  const driver = await initialized(TRY);
  const file = path.join(driver.folder, 'mine.ts');
  fs.writeFileSync(file, source);
  await driver.ask('launch', { program: driver.program, cwd: driver.folder, collector: './mine.ts' });
  await driver.ask('setExceptionBreakpoints', { filters: [] });
  const set = (await driver.ask('setBreakpoints', { source: { path: file }, breakpoints })).breakpoints;
  const place = async () => (await driver.stack()).slice(0, 1).map(({ name, line }) => `${name} ${line}`)[0];
  const inTop = async (expression: string) => driver.value(expression, (await driver.top()).id);
  return { driver, file, set, place, inTop };
}

const PUSH = lineOf('this.workList.push(object);');

it('a breakpoint stops with its calls and locals, and steps go by line in both directions', async () => {
  const { driver, set, place, inTop } = await debugging([{ line: PUSH, condition: 'from !== NULL' }]);
  expect(set).toMatchObject([{ verified: true, line: PUSH, source: { name: 'mine.ts' } }]);
  expect((await driver.begin()).reason).toBe('breakpoint');
  expect((await driver.stack()).map(({ name }) => name).slice(0, 4)).toEqual([
    'reach',
    'trace',
    'collect',
    'phase mark',
  ]);
  // The list's head is the eighth object, and its second node the sixth.
  const locals = await driver.children(await driver.scope('Locals'));
  expect([locals.object.value, locals.from.value]).toEqual([
    expect.stringContaining('#6 Node'),
    expect.stringContaining('#8 Node'),
  ]);
  expect((await driver.children(locals.object)).value.value).toBe('3');
  expect((await driver.children(locals.this)).workList.value).toBe('IntList(0)');
  expect(await inTop('why object')).toContain('list in main()');

  const digest = await inTop('digest');
  await driver.go('next');
  await driver.go('next');
  expect([await place(), await inTop('this.isMarked(object)')]).toEqual([`reach ${PUSH + 2}`, 'true']);
  await driver.go('stepBack');
  await driver.go('stepBack');
  expect([await place(), await inTop('this.isMarked(object)')]).toEqual([`reach ${PUSH}`, 'false']);
  expect(await inTop('digest')).toBe(digest);
  await driver.go('stepOut');
  expect(await place()).toBe(`trace ${lineOf('this.workList.pop()')}`);

  for (const change of ['object = 0', 'this.state.top++', 'this.mark(object)', 'delete this.moves'])
    await expect(inTop(change)).rejects.toThrow(/may only read|may call only/);
});

it('stepping out of an allocation comes back to the script, and logpoints and hit counts work', async () => {
  const { driver, place } = await debugging([
    { line: lineOf('this.state.top += bytes;'), hitCondition: '2' },
    { line: lineOf('this.free(object);'), logMessage: 'freeing {bytes} B' },
  ]);
  await driver.begin();
  expect((await driver.stack()).map(({ name }) => name)).toEqual(expect.arrayContaining(['takeRoom', 'node', 'main']));
  expect(await driver.value('count', (await driver.stack()).find(({ name }) => name === 'main').id)).toBe('1');
  await driver.go('stepOut');
  expect(await place()).toBe(`node ${lineOf('made.next = next;', TRY)}`);
  expect(await driver.go()).toEqual({ exitCode: 0 });
  expect(driver.written('console')).toBe('freeing 32 B\n'.repeat(4));
});

it('a throw stops at its line, and a restart takes up the mended file', async () => {
  const { driver, file, place, inTop } = await debugging([], changed('this.unmark(', 'this.unmrk('));
  expect((await driver.begin()).reason).toBe('exception');
  expect(await place()).toBe(`slideDown ${lineOf('this.unmark(')}`);
  expect(await inTop('to === this.heapStart')).toBe('true');
  fs.writeFileSync(file, MARK_COMPACT);
  expect(await driver.go('restart', {})).toEqual({ exitCode: 0 });
});

it('a view that throws is reported with its line', async () => {
  const source = changed('  markRoots(): void {', '  describe() { throw new Error("no map"); }\n  markRoots(): void {');
  const { driver } = await debugging([{ line: lineOf('this.state.top += bytes;') }], source);
  expect(await driver.begin()).toEqual({ exitCode: 3 });
  expect(driver.written('stderr')).toMatch(new RegExp(`no map.*mine.ts:${lineOf('no map', source)}`, 's'));
});

it('a moment names the collector with its hash, and runs it only when asked', async () => {
  const { driver, file, inTop } = await debugging([{ line: PUSH }], `${MARK_COMPACT}console.log('it ran');`);
  await driver.begin();
  const program = path.join(driver.folder, 'a.moment');
  await driver.ask('tricolor/saveMoment', { path: program });
  const saved = JSON.parse(fs.readFileSync(program, 'utf8'));
  expect(saved.collector).toEqual({ path: 'mine.ts', hash: expect.stringMatching(/^[\da-f]{16}$/) });

  const other = await initialized();
  await expect(other.ask('launch', { program })).rejects.toThrow(/is code and runs only if/);
  const edited = path.join(driver.folder, 'b.moment');
  fs.writeFileSync(edited, JSON.stringify({ ...saved, collector: undefined, options: { collector: file } }));
  await expect(other.ask('launch', { program: edited })).rejects.toThrow(/damaged/);
  expect(other.written('console')).not.toContain('it ran');

  await other.ask('launch', { program, collector: file });
  await other.begin();
  expect((await other.top()).line).toBe(PUSH);
  expect(await other.value('digest')).toBe(await inTop('digest'));
});

it('every panel answers, and a breakpoint on an object works', async () => {
  const { driver } = await debugging([]);
  await driver.breakOn({ name: 'gc:moved #8' }, { name: 'gc:exit' });
  expect((await driver.begin()).description).toContain('#8');
  await driver.go();
  const panel = (name: string, args = {}) => driver.ask(`tricolor/${name}`, args);
  const { cell, block } = await panel('find', { text: 'list' });
  // Eight nodes of 32 bytes were allocated, and every second one survives.
  expect(Number(cell) - Number(block)).toBe(3 * 32);
  expect((await panel('overview')).counts).toMatchObject({ allocated: 4, dead: 0 });
  expect((await panel('cell', { cell })).words[0].fields.map(({ name }) => name)).toEqual(['shape id', 'mark']);
  expect(await panel('liveness', { cell })).toMatchObject({ reachable: true, verdict: { live: true } });
  expect((await panel('forwarding', { cell })).moves).toMatchObject([{ kind: 'slid', to: cell }]);
  expect((await panel('figure', { of: 'graph' })).svg).toContain('#8');
  expect(JSON.stringify(await panel('timeline', { columns: 50 }))).toContain('compact');
  const story = JSON.stringify(await panel('story', await panel('identify', { text: '#8' })));
  expect(story).toMatch(new RegExp(`mark.*${cell}`, 'is'));
  expect((await panel('sites')).sites).toHaveLength(1);
  expect((await panel('weakPhases')).phases.length).toBeGreaterThan(0);
});

// Objects have 32 bytes, and every second one survives.
it.each([
  ['slot', 'host.memory.storeReference(slot, this.forwardingOf(target))', '#6 Node from 0x40a0 to 0x4040'],
  ['root', 'host.updateRoot(root, this.forwardingOf(root.object))', '#8 Node from 0x40e0 to 0x4060'],
])('a %s that was not updated leads back to the slide of its target', async (_, update, slide) => {
  const { driver } = await debugging([], changed(update, ''));
  await driver.ask('setExceptionBreakpoints', { filters: ['violation'] });
  await driver.begin();
  await driver.go('tricolor/goToCause', {});
  expect(driver.written('console')).toContain(`slid ${slide}`);
});

it('a violation leads back to its cause', async () => {
  const { driver } = await debugging([], changed('this.reach(target, object);', ''));
  await driver.ask('setExceptionBreakpoints', { filters: ['violation'] });
  await driver.begin();
  expect((await driver.ask('tricolor/violation', {})).violation.invariant).toBe('tricolour');
  expect((await driver.go('tricolor/goToCause', {})).reason).toBe('cause');
  expect(driver.written('console')).toContain('#8');
});
