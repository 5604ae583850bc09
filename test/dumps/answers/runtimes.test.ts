import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, it } from 'vitest';
import { DumpComparison } from '../../../core/dumps/answers/comparison';
import { JDK } from '../../../scripts/runtimes.mjs';
import { findSubject } from '../../../server/dump/report/subjects';
import { describeWith } from '../runtimes';
import { scratchFiles } from '../v8/snapshots';
import { answersFor, classNamed, open } from './heaps';

const file = scratchFiles();
const countsByPath = ({ groups }) => Object.fromEntries(groups.map(({ text, count }) => [text, count]));

describeWith(JDK, "Java's heap", (javac) => {
  let first, last;
  beforeAll(async () => {
    const paths = [file('first.hprof'), file('last.hprof')];
    const folder = path.dirname(paths[0]);
    execFileSync(javac, [
      '-J-XX:TieredStopAtLevel=1',
      '-d',
      folder,
      fileURLToPath(new URL('Holders.java', import.meta.url)),
    ]);
    execFileSync(javac.replace(/javac(?=(\.exe)?$)/, 'java'), ['-cp', folder, 'Holders', ...paths]);
    [first, last] = await Promise.all(paths.map(open));
  }, 120_000);

  it("has paths with no collection's nodes in them", () => {
    expect(countsByPath(last.classPaths({ class: classNamed(last, 'Holders$Held').id, count: 20 }))).toEqual({
      'class Holders → .hash → value': 40,
      'class Holders → .tree → value': 40,
      'class Holders → .shared → value': 40,
      'class Holders → .list → [*]': 40,
      'class Holders → .linked → element': 40,
      'class Holders → .set → member': 40,
      'class Holders → .fixed → .e0': 1,
      'class Holders → .lambda → captured variable': 1,
      'only weakly held': 1,
    });
  });

  it('is cut only where a program can', () => {
    const { references } = last.cut({ class: classNamed(last, 'Holders$Held').id });
    const fields = ['fixed', 'hash', 'lambda', 'linked', 'list', 'set', 'shared', 'tree'];
    expect(references.map(({ sentence }) => sentence).sort()).toEqual(
      fields.map((field) => `clear the static field ${field} of class Holders`),
    );
  });

  it('is compared by counts, never by address', () => {
    const comparison = new DumpComparison(first, last);
    const { matchedBy, rows } = comparison.comparison({ filter: 'Holders$Session' });
    expect([matchedBy, rows[0].change.count, rows[0].added]).toEqual(['counts', 100, undefined]);
    expect(countsByPath(comparison.growthPaths({ class: rows[0].classId }))).toEqual({
      'class Holders → .sessions → value': 100,
    });
  });

  it("groups a map's own nodes alike, however deep in a bucket", () => {
    const { groups } = last.classPaths({ class: classNamed(last, 'java.util.HashMap$Node').id, count: 20 });
    const own = groups.filter(({ text }) => text.includes('.hash'));
    expect(countsByPath({ groups: own })).toEqual({ 'class Holders → .hash → (internal)': 40 });
  });

  it('names the ThreadLocal to remove, or says that it has gone', () => {
    const { references } = last.cut({ class: classNamed(last, 'Holders$PerThread').id });
    expect(references.map(({ sentence }) => sentence).sort()).toEqual([
      'call Holders.current.remove() in java.lang.Thread',
      'call remove() before dropping the ThreadLocal, or end java.lang.Thread',
    ]);
  });

  it.each(['Holders$Session', 'Holders.Session', 'holders.session', 'Session'])('has a nested class %s', (typed) => {
    expect(findSubject(last, typed)).toMatchObject({ class: { name: 'Holders$Session', count: 200 } });
  });

  it('is not compared with a snapshot', async () => {
    const snapshot = await answersFor([{ type: 'synthetic' }]);
    expect(() => new DumpComparison(snapshot, last)).toThrow('different formats');
  });
});

it("never calls an object garbage, or free to go, for want of an edge in JavaScriptCore's snapshot", async () => {
  const nodeClassNames = ['<root>', 'GlobalObject', 'InMap', 'Shared', 'JSLexicalEnvironment', 'Function'];
  const [INTERNAL, PROPERTY, VARIABLE] = [0, 1, 3];
  const snapshot = {
    version: 3,
    type: 'Inspector',
    nodes: nodeClassNames.flatMap((_, id) => [id, 16, id, 0]),
    nodeClassNames,
    edges: [
      [0, 1, INTERNAL, 0],
      [1, 5, PROPERTY, 0],
      [2, 3, PROPERTY, 1],
      [4, 3, INTERNAL, 0],
      [4, 3, VARIABLE, 2],
      [5, 4, INTERNAL, 0],
    ].flat(),
    edgeTypes: ['Internal', 'Property', 'Index', 'Variable'],
    edgeNames: ['callback', 'field', 'captured'],
  };
  const answers = await open(file('bun.json', JSON.stringify(snapshot)));
  const [inMap, shared] = ['2', '3'].map((fileId) => ({ object: answers.object({ fileId }).id }));
  expect(answers.paths(inMap)).toMatchObject({
    status: 'unrecorded',
    summary: expect.stringMatching(/^Retainer not recorded/),
  });
  expect(answers.cut(inMap)).toMatchObject({ status: 'not-held', size: 0 });
  expect(answers.paths(shared).paths.map(({ text }) => text)).toEqual(['GlobalObject → .callback → variable captured']);
  const { references, notes } = answers.cut(shared);
  expect(references.map(({ holderPath, via }) => `${holderPath}: ${via}`).sort()).toEqual([
    'GlobalObject → .callback: variable captured',
    'retainer not recorded: .field',
  ]);
  expect(notes).toEqual([expect.stringContaining('more may have to be cleared')]);
});
