import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DumpAnswers } from '../../core/dumps/answers/dump-answers';
import { variablesOf } from '../../extension/live/program/frames';
import { snapshotIdOf } from '../../extension/live/program/snapshot';
import { openDump } from '../../server/dump/open';
import { debuggee, scratchFile } from './debuggee';

const BYTES = 800_000;

test("the debugger's handles and scopes neither hold an object nor take from its owner's size", async () => {
  const { program, inspector, stopIn } = await debuggee(`
    class Load { constructor() { this.numbers = new Array(${BYTES / 8}).fill(0.5); } }
    class Owner { constructor() { notes.set((this.load = new Load()), new Note()); } }
    class Note {}
    const notes = new WeakMap();
    const make = () => new Owner();
    function work() {
      const owner = make();
      debugger;
      return owner;
    }`);
  await stopIn('work()');
  // What a user's look at the Variables view, two hovers and a watch leave behind.
  const owner = (await variablesOf(inspector, program.frame(0))).find(({ name }) => name === 'owner').value;
  const { callFrameId } = program.frame(0);
  const hover = (expression) =>
    inspector.run('Debugger.evaluateOnCallFrame', { callFrameId, expression, objectGroup: 'console' });
  const [load, wrapper] = [await hover('owner.load'), await hover('({ copy: owner.load })')];
  await program.watch(0, { expression: 'owner.load' });

  const file = scratchFile();
  await program.snapshot(file);
  const [ownerId, loadId, wrapperId] = await Promise.all(
    [owner, load, wrapper].map(({ objectId }) => snapshotIdOf(inspector, objectId)),
  );
  const answers = new DumpAnswers(await openDump(file));
  const pathsTo = (fileId) => answers.paths({ object: answers.object({ fileId }).id });
  const labels = pathsTo(loadId).paths.map(({ steps }) => steps.slice(-2).map(({ object }) => object.label));
  expect(labels).toEqual([['Owner', 'Load']]);
  expect(pathsTo(loadId).paths[0].text).toContain('local variable');
  const object = answers.object({ fileId: loadId }).id;
  // Of its two weak entries, only the program's own stays, on either side.
  expect(answers.retainers({ object }).rows.map(({ strength }) => strength)).toEqual(['strong', 'weak']);
  const entries = answers.references({ object }).rows.filter(({ strength }) => strength === 'ephemeron');
  expect(entries.map(({ object }) => object.label)).toEqual(['Note']);
  expect(pathsTo(wrapperId).status).toBe('unreachable');
  expect(answers.object({ fileId: ownerId }).retainedSize).toBeGreaterThan(BYTES);

  // Without the note it is read as Chrome DevTools reads it, and the handles count.
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/"tricolor":\{.*?\},/, ''));
  expect(new DumpAnswers(await openDump(file)).object({ fileId: ownerId }).retainedSize).toBeLessThan(1000);
});
