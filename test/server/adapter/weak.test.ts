import { expect, test } from 'vitest';
import { launched, stoppedHere } from './driver';

const SCRIPT = `type File { int fd; }
void close(File file) { file.fd = 0; }
void main() {
  File live = alloc(File);
  weakhandle kept = weakHandle("jni", live);
  weakhandle lost = weakHandle("jni", alloc(File));
  weakhandle gone = weakHandle("vm", live);
  releaseHandle(gone);
  ephemeron pair = ephemeron(live, alloc(File));
  addFinalizer(close, alloc(File));
  gc();
  awaitFinalizers();
  print("done"); // here
}`;

test('a weak phase shows in the stack, the overview and the Weak view', async () => {
  const driver = await launched(SCRIPT, { collector: 'marksweep' });
  await driver.filter('phase', 'phase == "jni"');
  expect((await driver.begin()).description).toBe('Paused at phase jni');
  const worker = (await driver.threads()).find(({ name }) => name === 'weak worker 1');
  expect((await driver.stack(worker.id)).map(({ name }) => name)).toEqual(['phase jni', 'phase weak', 'collection 1']);
  expect((await driver.ask('tricolor/overview')).phase).toBe('jni');
  const { phases } = await driver.ask('tricolor/weakPhases');
  expect(phases.slice(-3)).toMatchObject([
    { name: 'jfr', kind: 'serial', status: 'done', entryCount: 0 },
    { name: 'jni', kind: 'OopStorage', status: 'running', entryCount: 2 },
    { name: 'vm', status: 'waiting', entryCount: 0 },
  ]);
  expect((await driver.ask('tricolor/weakEntries', { phase: 'jni', start: 1, count: 5 })).entries).toMatchObject([
    { name: 'jni handle 2', object: '#2 File', fate: 'pending' },
  ]);
  await expect(driver.ask('tricolor/weakEntries', { phase: 'x', start: 0, count: 1 })).rejects.toThrow(/no weak phase/);
});

test.each([
  [
    'weak-clear',
    'phase == "jni" && from == null',
    'The entry of jni handle 2 is about to lose its referent, #2 File.',
    'main',
  ],
  ['finalize', 'type == "File"', 'The finalizer of #5 File is about to run.', 'close'],
])('%s stops once', async (event, condition, sentence, frame) => {
  const driver = await launched(SCRIPT);
  await driver.filter(event, condition);
  const stops = await driver.everyStop(async () => [
    (await driver.ask('tricolor/overview')).stop,
    (await driver.top()).name,
  ]);
  expect(stops).toEqual([[sentence, frame]]);
});

test('handles and ephemerons show what they lead to', async () => {
  const driver = await stoppedHere(SCRIPT);
  const locals = await driver.children(await driver.scope('Locals'));
  expect(locals.kept).toMatchObject({
    type: 'weakhandle',
    value: expect.stringMatching(/^jni handle 1 → #1 File · live/),
  });
  expect([locals.lost.value, locals.gone.value]).toEqual(['cleared jni handle 2', 'released vm handle 3']);
  expect(locals.pair.value).toMatch(/^#4 ephemeron → #1 File/);
  expect(Object.keys(await driver.children(locals.pair))).toEqual(['key', 'value']);
  expect(await driver.value('pair.key == live && pair.value == #3 && kept == live')).toBe('true');
  const { verdicts } = await driver.ask('tricolor/inlineVerdicts');
  expect(verdicts.map(({ variable, object }) => `${variable} ${object}`)).toEqual([
    'live #1 File',
    'kept #1 File',
    'pair #1 File',
  ]);
});
