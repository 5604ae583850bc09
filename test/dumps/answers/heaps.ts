import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { analyze } from '../../../core/dumps/analysis';
import { DumpAnswers } from '../../../core/dumps/answers/dump-answers';
import { openDump } from '../../../server/dump/open';
import { read } from '../contents';
import { addWeakMapEntry, snapshotOf } from '../v8/snapshots';

export const open = async (path) => new DumpAnswers(await openDump(path));

export async function answersFor(nodes) {
  return new DumpAnswers(await analyze(await read(JSON.stringify(snapshotOf(nodes)))));
}

/** Runs a program in which `snapshot(path)` writes one, and returns what it printed. */
export function runNode(source, ...args) {
  const prelude = `const snapshot = require('node:v8').writeHeapSnapshot;`;
  // A compiler's job that is under way would hold objects in some runs only.
  return execFileSync(
    process.execPath,
    ['--expose-gc', '--no-concurrent-recompilation', '-e', prelude + source, ...args],
    { encoding: 'utf8' },
  );
}

export function classNamed(answers, name) {
  return answers.classes({ filter: name, count: 1000 }).rows.find((row) => row.name === name);
}

export const instancesOf = (answers, name) => answers.instances({ class: classNamed(answers, name).id }).rows;

const [OBJECTS, TABLES] = [7, 2];
const object = fc.integer({ min: 1, max: OBJECTS });

/** Node 0 is the root, and holds node 1. Each table belongs to one object. A node's size is a power of two. */
export const smallHeaps = fc
  .record({
    classes: fc.array(fc.constantFrom('A', 'B', 'Wanted'), { minLength: OBJECTS, maxLength: OBJECTS }),
    owners: fc.array(object, { minLength: TABLES, maxLength: TABLES }),
    edges: fc.array(
      fc.tuple(
        fc.oneof(fc.constant(1), object, object),
        object,
        fc.constantFrom('property', 'property', 'property', 'property', 'internal', 'weak'),
      ),
      { minLength: 8, maxLength: 15 },
    ),
    entries: fc.uniqueArray(fc.tuple(fc.integer({ min: OBJECTS + 1, max: OBJECTS + TABLES }), object, object), {
      maxLength: 5,
      selector: ([table, key]) => `${table} ${key}`,
    }),
  })
  .map(({ classes, owners, edges, entries }) => {
    const references = [
      { from: 0, to: 1, type: 'internal' },
      ...owners.map((from, at) => ({ from, to: OBJECTS + 1 + at, type: 'internal' })),
      ...edges.map(([from, to, type]) => ({ from, to, type })),
    ].map((reference, at) => ({ ...reference, name: `r${at}` }));
    const nodes = [
      { type: 'synthetic' },
      ...classes.map((name) => ({ name })),
      ...owners.map(() => ({ type: 'array' })),
    ].map((node, at) => ({
      ...node,
      size: at === 0 || at > OBJECTS ? 0 : 2 ** at,
      edges: references.filter(({ from }) => from === at).map(({ type, name, to }) => [type, name, to]),
    }));
    for (const [table, key, value] of entries) addWeakMapEntry(nodes, table, key, value);
    const pairs = entries.map(([table, key, to]) => ({ from: table, key, to, type: 'entry' }));
    return { nodes, references: [...references, ...pairs] };
  });

/** The definition of liveness, run to a fixed point. */
export function aliveWith(references) {
  const alive = new Set([0]);
  for (let before = 0; alive.size > before;) {
    before = alive.size;
    for (const { from, key = from, to, type } of references) {
      if (type !== 'weak' && alive.has(from) && alive.has(key)) alive.add(to);
    }
  }
  return alive;
}
