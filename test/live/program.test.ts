import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { objectNamed, variablesOf } from '../../extension/live/program/frames';
import { Inspector } from '../../extension/live/program/inspector';
import { snapshotIdOf, writeSnapshot } from '../../extension/live/program/snapshot';
import { debuggee, scratchFile, soon } from './debuggee';

const SOURCE = `
  class Thing {}
  const kept = new Map();
  function work() {
    const passing = new Thing(), staying = new Thing(), count = 3;
    kept.set('it', staying);
    debugger;
    return [passing, staying, count].length;
  }`;
const TRACES = 'Object.getOwnPropertySymbols(globalThis).filter((key) => /tricolor/.test(key.description)).length';
const count = (program, kind) => program.history.view(undefined, 1)[kind].reduce((sum, each) => sum + each.count, 0);

test('nothing is put in the program until recording starts, and nothing is left after it', async () => {
  const { program, run } = await debuggee('');
  expect(await run(TRACES)).toBe(0);
  await program.record();
  expect(await run(TRACES)).toBe(1);
  await program.detach();
  expect(await run(`gc(), ${TRACES}`)).toBe(0);
});

test('a connection is ended with the closing handshake', async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const [[peer], inspector] = await Promise.all([
    once(server, 'connection'),
    Inspector.connect(`ws://127.0.0.1:${server.address().port}`),
  ]);
  inspector.close();
  // RFC 6455: 1005 is a close frame with no status, and 1006 no close frame.
  expect((await once(peer, 'close'))[0]).toBe(1005);
});

describe('a watch', () => {
  test('tells of the object that dies, and of the one that is held only when it is let go', async () => {
    const { program, heard, stopIn, finish, run } = await debuggee(SOURCE);
    await stopIn('work()');
    const passing = await program.watch(0, { expression: 'passing' });
    await program.watch(0, { expression: "kept.get('it')" });
    expect(passing.description).toBe('Thing');
    await program.collectGarbage();
    expect(heard.collected).toEqual([]);

    await finish();
    await run('gc()');
    await soon(() => heard.collected).toEqual(['passing']);
    await run('kept.clear(), gc()');
    await soon(() => heard.collected).toEqual(['passing', "kept.get('it')"]);
    expect(heard.hit).toEqual([]);
  });

  test('does not hold its object even until the end of the job', async () => {
    const { program, inspector, heard, stopIn } = await debuggee(SOURCE);
    await stopIn('work(); debugger');
    const first = program.frames;
    await program.watch(0, { expression: 'passing' });
    await inspector.send('Debugger.resume');
    await soon(() => program.frames && program.frames !== first).toBe(true);
    await program.collectGarbage();
    expect(heard.collected).toEqual(['passing']);
  });

  test('is not misled by a hover, by the console or by being looked at', async () => {
    const { program, inspector, heard, stopIn, finish, run } = await debuggee(SOURCE);
    await stopIn('work()');
    const watch = await program.watch(0, { expression: 'passing' });
    const { callFrameId } = program.frame(0);
    const expression = 'require("inspector").console.log(passing), passing';
    await inspector.run('Debugger.evaluateOnCallFrame', { callFrameId, expression, objectGroup: 'console' });
    const found = await inspector.withHandles((group) => program.watches.objectOf(watch, group));
    expect(found.description).toBe('Thing');
    await finish();
    await soon(async () => (await run('gc()'), heard.collected)).toEqual(['passing']);
    await expect(program.watches.objectOf(watch, 'none')).rejects.toThrow('has been collected');
  });

  test('refuses what is no object, what would change the program, and a running program', async () => {
    const { program, stopIn, finish, run } = await debuggee(SOURCE);
    await stopIn('work()');
    const watch = (expression, frame = 0) => program.watch(frame, { expression });
    await expect(watch('count')).rejects.toThrow('That is a number');
    await expect(watch('null')).rejects.toThrow('That is null');
    await expect(watch('nobody')).rejects.toThrow('nobody is not defined');
    await expect(watch('kept.get(')).rejects.toThrow('SyntaxError');
    await expect(watch('(kept.clear(), kept)')).rejects.toThrow('could change the program');
    await expect(watch('kept', 99)).rejects.toThrow('already returned');
    await finish();
    await expect(watch('kept')).rejects.toThrow('Pause the program first');
    expect([await run('kept.size'), await run(TRACES), program.watches.all]).toEqual([1, 0, []]);
  });
});

test('a variable that an inner one hides is found by its scope', async () => {
  const { program, inspector, stopIn } = await debuggee(
    'function f() { const x = new Map(); { const x = new Set(); debugger; x.size; } x.size; }',
  );
  await stopIn('f()');
  const frame = program.frame(0);
  const xs = (await variablesOf(inspector, frame)).filter(({ name }) => name === 'x');
  const named = (scope) => objectNamed(inspector, frame, { expression: 'x', scope }, 'test');
  expect((await named(undefined)).description).toBe('Set(0)');
  expect((await named(xs[1].scope)).description).toBe('Map(0)');
});

describe('a breakpoint', () => {
  test('on major collections ignores minor ones and those that we cause during a pause', async () => {
    const { program, heard, stopIn, finish, run } = await debuggee(SOURCE);
    await run('gc()');
    await program.setBreakpoints({ afterMajor: true });
    await stopIn('work()');
    await program.snapshot(scratchFile());
    await program.collectGarbage();
    await finish();
    await run("gc({ type: 'minor' })");
    await soon(() => count(program, 'minor')).toBeGreaterThan(0);
    expect([heard.hit, count(program, 'major')]).toEqual([[], 0]);
    await run('gc()');
    await soon(() => heard.hit).toEqual([expect.stringMatching(/^a major collection ran \([\d.]+ ms\)$/)]);
  });

  test('on size is hit once, even in a loop that never yields', async () => {
    const { program, heard, send } = await debuggee('');
    await program.setBreakpoints({ heapAbove: 40 * 2 ** 20 });
    await program.look();
    expect(heard.hit).toEqual([]);
    send('globalThis.big = new Array(6e6).fill(0.5); for (;;);');
    await soon(() => heard.hit).toEqual([expect.stringMatching(/^the heap reached [\d.]+ MB, above 40 MB$/)]);
    await program.look();
    expect(heard.hit).toHaveLength(1);
    const large = program.history.spaces.filter(({ name }) => name.includes('large_object'));
    expect(Math.max(...large.map(({ used }) => used))).toBeGreaterThanOrEqual(6e6 * 8);
  });

  test('on a watch names it', async () => {
    const { program, heard, stopIn, finish, run } = await debuggee(SOURCE);
    await stopIn('work()');
    await program.watch(0, { expression: 'passing' });
    await program.setBreakpoints({ whenCollected: true });
    await finish();
    await run('gc()');
    await soon(() => heard.hit).toEqual(['passing was collected']);
    expect(program.history.view(undefined, 1).marks.map(({ kind }) => kind)).toEqual(['collected', 'hit']);
  });

  test('leaves a pause that is asked for to the program, though the probe is read first', async () => {
    const { program, inspector, send, paused } = await debuggee('');
    await program.record();
    await inspector.send('Debugger.pause');
    await program.look();
    send('1');
    await paused();
    // The bottom frame of a reading is the evaluated text, which has no name.
    expect(program.frames.at(-1).functionName).toMatch(/^(onStreamRead|observerCallback)$/);
  });
});

test("the timeline counts the collections that the program's own observer sees", async () => {
  const { program, run } = await debuggee(`
    const seen = [];
    const observe = () => new PerformanceObserver((list) => seen.push(...list.getEntries())).observe({ type: 'gc' });
    const forced = () => seen.filter(({ detail }) => detail.kind === 4).map(({ duration }) => duration);`);
  await run('gc()');
  await program.record();
  await run('observe(), gc(), gc(), gc()');
  await soon(() => count(program, 'major')).toBe(3);
  const total = (await run('forced()')).reduce((sum, duration) => sum + duration);
  const { major } = program.history.view(undefined, 1);
  expect(major.reduce((sum, { ticks }) => sum + ticks, 0)).toBeCloseTo(total, 3);
});

test('a snapshot reports progress, can be cancelled, and then be taken whole', async () => {
  const { program, inspector, stopIn } = await debuggee(SOURCE);
  await stopIn('work()');
  const { objectId } = await objectNamed(inspector, program.frame(0), { expression: 'passing' }, 'test');
  expect(await snapshotIdOf(inspector, objectId)).toBeUndefined();

  const file = scratchFile();
  const cancel = new AbortController();
  const onProgress = ({ bytes }) => bytes > 0 && cancel.abort();
  await expect(writeSnapshot(inspector, file, { signal: cancel.signal, onProgress })).rejects.toThrow('aborted');
  expect(fs.existsSync(file)).toBe(false);

  const steps = [];
  await writeSnapshot(inspector, file, { onProgress: (step) => steps.push(step) });
  expect(steps[0].bytes).toBe(0);
  expect(steps.at(-1).bytes / fs.statSync(file).size).toBeCloseTo(1, 3);
  const { snapshot, nodes, strings } = JSON.parse(fs.readFileSync(file, 'utf8'));
  const fields = snapshot.meta.node_fields;
  const id = Number(await snapshotIdOf(inspector, objectId));
  const at = nodes.findIndex((value, index) => value === id && fields[index % fields.length] === 'id');
  expect(strings[nodes[at - fields.indexOf('id') + fields.indexOf('name')]]).toBe('Thing');
});

test('when the program ends, what was recorded stays and requests fail in words', async () => {
  const { program, child } = await debuggee('');
  await program.record();
  child.kill('SIGKILL');
  await soon(() => program.hasEnded).toBe(true);
  expect(program.history.used).toBeGreaterThan(2 ** 20);
  await expect(program.collectGarbage()).rejects.toThrow('no longer connected');
});
