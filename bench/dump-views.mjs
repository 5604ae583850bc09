// How long each view of a large V8 snapshot takes, once it is loaded. Each is asked once, cold, as a user would.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import esbuild from 'esbuild';
import { snapshotWith } from './dumps.mjs';
import { row, verdict } from './figures.mjs';
import { here, scratch } from './subjects.mjs';

const MOST_MS = 100;
const ORDERS = 2_000_000;

export async function benchDumpViews() {
  const snapshot = snapshotWith(ORDERS);
  const { openDump, DumpAnswers, DumpComparison } = await bundle(path.join(scratch, 'answers.mjs'));
  row(`${(fs.statSync(snapshot).size / 1e6).toFixed(0)} MB`, '', 'ms', 'CPU ms');
  const analysis = await openDump(snapshot);
  const answers = time('index', 'at load', () => new DumpAnswers(analysis)).result;
  const slowest = timeViews(answers);
  console.log(`The slowest view took ${slowest.toFixed(0)} ms ${verdict(slowest, MOST_MS)}\n`);
  timeJobs(answers, DumpComparison);
}

async function bundle(outfile) {
  const sources = ['server/dump/open', 'core/dumps/answers/dump-answers', 'core/dumps/answers/comparison'];
  const contents = sources.map((source) => `export * from './${source}';`).join('');
  await esbuild.build({
    stdin: { contents, resolveDir: here('..') },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  return import(pathToFileURL(outfile));
}

function time(request, subject, ask) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const result = ask();
  const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
  row(request, subject, ms.toFixed(0), ((user + system) / 1000).toFixed(0));
  return { result, ms };
}

function subjectsOf(answers) {
  const classOf = (name) => answers.classes({ filter: name }).rows.find((found) => found.name === name);
  const instance = (name, start = 0) => answers.instances({ class: classOf(name).id, start, count: 1 }).rows[0].id;
  const order = instance('Order');
  const shape = answers.references({ object: order }).rows.find(({ name }) => name === '(map)').object.id;
  const listEnd = instance('JournalEntry', classOf('JournalEntry').count - 1);
  return {
    classOf,
    objects: { order, session: instance('LeakedSession'), 'list’s end': listEnd, 'orders’ shape': shape },
  };
}

function timeViews(answers) {
  const times = [];
  const ask = (request, subject, args) => {
    const { result, ms } = time(request, subject, () => JSON.parse(JSON.stringify(answers[request](args))));
    times.push(ms);
    return result;
  };
  ask('overview', '', {});
  ask('classes', '', {});
  ask('instances', 'all', { start: 100_000 });
  ask('map', 'root', { depth: 4 });
  ask('search', 'a class', { text: 'Order' });
  ask('search', 'a rare text', { text: 'customer-77-' });
  const { classOf, objects } = subjectsOf(answers);
  for (const [subject, object] of Object.entries(objects)) {
    for (const request of ['object', 'retainers', 'paths']) ask(request, subject, { object });
    ask('map', subject, { tile: object });
  }
  for (const name of ['LeakedSession', 'Order', 'JournalEntry', '(string)'])
    ask('classPaths', name, { class: classOf(name).id });
  return Math.max(...times);
}

/** These go through the whole heap, and are held to no target. */
function timeJobs(answers, DumpComparison) {
  time('search', 'to the end', () => {
    let resume;
    do ({ resume } = answers.search({ text: 'no such text', resume }));
    while (resume);
  });
  const { classOf, objects } = subjectsOf(answers);
  for (const subject of ['session', 'order', 'list’s end'])
    time('cut', subject, () => answers.cut({ object: objects[subject] }));
  for (const name of ['LeakedSession', 'Annotation', 'Order', '(string)'])
    time('cut', name, () => answers.cut({ class: classOf(name).id }));
  time('comparison', 'with itself', () => new DumpComparison(answers, answers));
}
