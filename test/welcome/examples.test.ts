import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listExamples, summaryOf } from '../../extension/welcome/catalog';
import { Copies } from '../../extension/welcome/copies';
import manifest from '../../package.json';
import { ROOT } from '../../scripts/programs.mjs';

const EXAMPLES = path.join(ROOT, 'examples');
const EXAMPLE = 'faults/islive-no-lock.gcs';
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

function copiesIn(unsaved = new Map()) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor é '));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return new Copies(EXAMPLES, folder, (file) => unsaved.get(file));
}

test('a summary is the whole sentences that fit on a line', () => {
  const long = 'And so on. '.repeat(20);
  expect(summaryOf('// One, in\r\n// two lines. Two.\r\n//\r\n// Three.\r\nvoid main() {}')).toBe(
    'One, in two lines. Two.',
  );
  expect(summaryOf(`// Short. This one is ${'very '.repeat(20)}long. ${long}\n`)).toBe('Short.');
});

test.each(['', 'faults', 'collectors', 'node'])(
  'each example in "%s" opens with a sentence about it',
  async (folder) => {
    const examples = await listExamples(EXAMPLES, folder);
    expect(examples.length).toBeGreaterThan(0);
    for (const { file, summary } of examples) expect(summary, file).toMatch(/^[A-Z].{15,170}\.$/);
  },
);

test('an edited copy is opened again, and never overwritten', async () => {
  const copies = copiesIn();
  const first = await copies.latest(EXAMPLE);
  expect([first.startsWith(ROOT), read(first)]).toEqual([false, read(EXAMPLES, EXAMPLE)]);
  expect([await copies.unedited(EXAMPLE), await copies.isEdited(EXAMPLE)]).toEqual([first, false]);

  fs.writeFileSync(first, 'mine');
  expect([await copies.latest(EXAMPLE), await copies.isEdited(EXAMPLE)]).toEqual([first, true]);
  const second = await copies.unedited(EXAMPLE);
  expect([read(first), read(second)]).toEqual(['mine', read(EXAMPLES, EXAMPLE)]);
  expect(await copies.latest(EXAMPLE)).toBe(second);
});

test('an edit counts before it is saved', async () => {
  const unsaved = new Map();
  const copies = copiesIn(unsaved);
  const first = await copies.latest(EXAMPLE);
  unsaved.set(first, 'mine');
  expect(await copies.unedited(EXAMPLE)).not.toBe(first);
});

test("the walkthrough's links, pictures and icons lead somewhere", () => {
  const { walkthroughs, commands, languages } = manifest.contributes;
  const steps = walkthroughs[0].steps.filter(({ when }) => when !== 'false');
  const links = steps.flatMap(({ description }) => [...description.matchAll(/\(command:([\w.]+)(?:\?(.*?))?\)/g)]);
  expect(links.length).toBeGreaterThanOrEqual(steps.length);
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining(links.map(([, command]) => command)));
  const examples = links.flatMap(([, , query]) => (query ? `examples/${JSON.parse(decodeURIComponent(query))}` : []));
  const files = [manifest.icon, languages[0].icon.dark, ...steps.map(({ media }) => media.svg), ...examples];
  // The walkthrough's content policy drops these, and leaves black boxes.
  for (const { media } of steps) expect(read(ROOT, media.svg)).not.toMatch(/<style|\b(style|class)=/);
  expect(files.filter((file) => !fs.existsSync(path.join(ROOT, file)))).toEqual([]);
});
