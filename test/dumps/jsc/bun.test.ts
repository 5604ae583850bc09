import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { BUN } from '../../../scripts/runtimes.mjs';
import { tryDamaged } from '../../proof/dump-trial';
import { classNamed, instancesOf, open } from '../answers/heaps';
import { describeWith } from '../runtimes';
import { scratchFiles } from '../v8/snapshots';

const file = scratchFiles();

const PROGRAM = `
  const { writeFileSync } = require('node:fs');
  const { describe, generateHeapSnapshotForDebugging } = require('bun:jsc');
  class Session { buffer = new Uint8Array(10_000) }
  class Part {}
  class InMap { part = new Part() }
  class InWeakMap {}
  class Captured {}
  function fill() {
    const captured = new Captured();
    globalThis.app = { sessions: [], cache: new Map(), listener: function onEvent() { return captured } };
    for (let at = 0; at < 200; at++) app.sessions.push(new Session());
    for (let at = 0; at < 30; at++) app.cache.set(at, new InMap());
    globalThis.notes = new WeakMap([[app, new InWeakMap()]]);
  }
  fill();
  // In a later turn, no stale word on the stack is taken for a root.
  setTimeout(() => {
    for (const name of ['Inspector', 'Inspector-later']) writeFileSync(name, JSON.stringify(Bun.generateHeapSnapshot()));
    for (const name of ['GCDebugging', 'GCDebugging-later']) writeFileSync(name, JSON.stringify(generateHeapSnapshotForDebugging()));
    writeFileSync('v8', Bun.generateHeapSnapshot('v8'));
    console.log(/0x[0-9a-f]+/.exec(describe(app.listener()))[0]);
  });`;

describeWith(BUN, 'a snapshot that Bun wrote', (bun) => {
  let capturedAddress;
  beforeAll(() => {
    capturedAddress = execFileSync(bun, [file('program.cjs', PROGRAM)], { cwd: file(''), encoding: 'utf8' }).trim();
  });
  const groupsOf = (answers, name) => answers.classPaths({ class: classNamed(answers, name).id }).groups;

  describe.each(['Inspector', 'GCDebugging'])('of type %s', (type) => {
    const isDebugging = type === 'GCDebugging';
    let answers;
    beforeAll(async () => void (answers = await open(file(type))));

    it('has the nodes, sizes and different edges that JSON.parse finds', () => {
      const { nodes, edges } = JSON.parse(fs.readFileSync(file(type), 'utf8'));
      const sizes = nodes.filter((_, at) => at % (isDebugging ? 7 : 4) === 1);
      expect(answers.overview()).toMatchObject({
        nodeCount: sizes.length,
        totalSize: sizes.reduce((sum, size) => sum + size),
        edgeCount: new Set(edges.join().match(/\d+,\d+,\d+,\d+/g)).size,
      });
    });

    it('says why objects are alive, and what would free them', () => {
      const sessions = classNamed(answers, 'Session');
      expect(sessions.retainedSize / (200 * 10_000)).toBeCloseTo(1, 1);
      expect(groupsOf(answers, 'Session')).toMatchObject([
        { count: 200, text: 'GlobalObject → .app → .sessions → [*]' },
      ]);
      expect(groupsOf(answers, 'Captured')[0].path.steps.at(-1).sentence).toBe(
        `${isDebugging ? 'onEvent()' : 'Function'} holds Captured in the captured variable captured`,
      );
      expect(instancesOf(answers, 'Captured').map(({ id }) => answers.object({ object: id }).address)).toEqual([
        isDebugging ? capturedAddress : undefined,
      ]);
    });

    it('does not take what a Map or a WeakMap holds for garbage, or for a plain root', () => {
      expect(groupsOf(answers, 'InMap')).toMatchObject([{ count: 30, text: 'retainer not recorded' }]);
      expect(groupsOf(answers, 'Part')).toMatchObject([{ count: 30, text: 'retainer not recorded → InMap → …' }]);
      expect(answers.paths({ object: instancesOf(answers, 'InWeakMap')[0].id }).summary).toMatch(/root.*WeakMap/);
    });

    it('claims that ids last only if they do', async () => {
      const [first, later] = [answers, await open(file(`${type}-later`))].map(
        (each) => instancesOf(each, 'Captured')[0],
      );
      expect(answers.overview().capabilities.stableIds).toBe(first.fileId === later.fileId);
    });

    it('is read or refused when damaged', async () => {
      for (let seed = 0; seed < 3; seed++) await tryDamaged(fs.readFileSync(file(type)), seed);
    });
  });

  it('in V8’s format has its arrays, and the same gaps', async () => {
    const answers = await open(file('v8'));
    expect(groupsOf(answers, 'Session')).toMatchObject([{ count: 200, text: 'GlobalObject → .app → .sessions → [*]' }]);
    expect(groupsOf(answers, 'InMap')).toMatchObject([{ count: 30, text: 'retainer not recorded' }]);
    expect(answers.overview().capabilities.exactSizes).toBe(false);
  });
});
