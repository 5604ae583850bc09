// Damages a dump. It must then be refused with a DumpError, or be a sound graph about which every question is answered.
import assert from 'node:assert/strict';
import { analyze } from '../../core/dumps/analysis';
import { DumpAnswers } from '../../core/dumps/answers/dump-answers';
import { DumpError } from '../../core/dumps/reader';
import { contentsOf, read } from '../dumps/contents';
import { hprofWriter, smallHeap } from '../dumps/hprof/made-up';
import { smallSnapshot } from '../dumps/jsc/made-up';
import { addWeakMapEntry, snapshotOf } from '../dumps/v8/made-up';

/** A larger dump is read only once, and asked about only some of its nodes. */
const [SMALL_BYTES, NODES_ASKED] = [10_000, 6];
const LIMITS = [0, 1, 255, 65_535, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];
const TOKENS = [...LIMITS, 2 ** 32, 2 ** 53, '9'.repeat(400), -1, 1.5, 'null', '""', '"0x"', '"\\ud800"', '[]', '{}'];

function v8Sample() {
  const nodes = [
    {
      type: 'synthetic',
      edges: [
        ['shortcut', 'global', 1],
        ['element', 1, 2],
      ],
    },
    {
      name: 'global',
      size: 40,
      edges: [
        ['property', 'map', 3],
        ['property', 'run', 5],
        ['weak', 'target', 9],
      ],
    },
    { type: 'synthetic', name: '(GC roots)', edges: [['element', 1, 9]] },
    { name: 'WeakMap', size: 16, edges: [['internal', 'table', 4]] },
    { type: 'array', size: 64 },
    { type: 'closure', name: 'run', size: 32, edges: [['internal', 'context', 6]] },
    {
      name: 'system / Context',
      size: 24,
      edges: [
        ['context', 'kept', 7],
        ['hidden', 0, 4],
      ],
    },
    { name: 'Object', size: 24, edges: [['property', 'text', 8]] },
    {
      type: 'concatenated string',
      size: 20,
      edges: [
        ['internal', 'first', 10],
        ['internal', 'second', 10],
      ],
    },
    { type: 'native', name: 'HTMLDivElement', size: 100, detachedness: 2 },
    { type: 'string', name: 'é"\n', size: 16 },
  ];
  addWeakMapEntry(nodes, 4, 7, 9);
  return snapshotOf(nodes);
}

function hprofSample(options) {
  const writer = hprofWriter(options);
  return writer.file(...Object.values(smallHeap(writer, options)));
}

const json = (value) => Buffer.from(JSON.stringify(value));

/** By format. They are small, so that most damage is to their structure. */
export const SAMPLES = {
  v8: [json(v8Sample())],
  jsc: [{}, { version: 1 }, { type: 'GCDebugging' }].map((options) => json(smallSnapshot(options))),
  hprof: [{ idSize: 8 }, { idSize: 4, chars: true }].map(hprofSample),
};

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) % bound;
  };
}

function damage(bytes, below) {
  const pick = (list) => list[below(list.length)];
  const [at, from, length] = [below(bytes.length + 1), below(bytes.length + 1), 1 + below(pick([4, 8, 60]))];
  const splice = (start, dropped, added) =>
    Buffer.concat([bytes.subarray(0, start), Buffer.from(added), bytes.subarray(start + dropped)]);
  const overwrite = (added) => splice(at, added.length, added);
  const ofAnyFile = [
    () => bytes.subarray(0, at),
    () => overwrite([bytes[at] ^ (1 << below(8))]),
    () => overwrite(bytes.subarray(from, from + length)),
    () => splice(at, length, []),
    () => splice(at, 0, bytes.subarray(from, from + length)),
  ];
  const tokens = bytes[0] === 0x7b ? [...bytes.toString('latin1').matchAll(/"[^"]*"|\d+/g)] : [];
  if (below(4) === 0) return pick(ofAnyFile)();
  if (tokens.length === 0) {
    const limit = Buffer.alloc(4);
    limit.writeUInt32BE(pick(LIMITS));
    // Of the samples' ids, many differ only in their last byte.
    return overwrite(pick([limit, [below(12)], [8 * below(9)]]));
  }
  const { 0: old, index } = pick(tokens);
  const other = pick([pick(TOKENS), pick(tokens)[0], below(12), Number(old) + 1 || old]);
  return splice(index, old.length, Buffer.from(String(other), 'latin1'));
}

async function outcomeOf(bytes, chunkSize?) {
  try {
    return { dump: await read(bytes, chunkSize) };
  } catch (error) {
    if (!(error instanceof DumpError)) throw error;
    assert.doesNotMatch(error.message, /\n|undefined|NaN/);
    return { refusal: error.message };
  }
}

function checkGraph(dump, contents) {
  assert.equal(new Set(dump.classNames).size, dump.classNames.length);
  assert.deepEqual([dump.firstEdge[0], dump.firstEdge[dump.nodeCount]], [0, dump.edgeTarget.length]);
  contents.forEach(({ name, class: className, size, edges }, node) => {
    assert(typeof name === 'string' && typeof className === 'string' && size >= 0 && size < Infinity);
    assert(dump.firstEdge[node] <= dump.firstEdge[node + 1]);
    for (const edge of edges) assert(typeof edge.name === 'string' && edge.target >= 0 && edge.target < dump.nodeCount);
  });
}

async function askAbout(dump, below) {
  const answers = new DumpAnswers(await analyze(dump));
  answers.overview();
  answers.search({ text: 'a' });
  answers.map({});
  for (let asked = 0; asked < NODES_ASKED; asked++) {
    const node = below(dump.nodeCount);
    for (const question of ['object', 'references', 'retainers', 'paths', 'cut'])
      answers[question]({ object: String(node) });
    answers.classPaths({ class: String(dump.nodeClass[node]) });
  }
}

/** Throws if it finds a fault. */
export async function tryDamaged(sample, seed): Promise<'read' | 'refused'> {
  const below = randomFrom(seed);
  let bytes = sample;
  for (let times = 1 + below(3); times > 0; times--) bytes = damage(bytes, below);
  const { dump, refusal } = await outcomeOf(bytes);
  const contents = dump && contentsOf(dump);
  if (bytes.length < SMALL_BYTES) {
    const chunked = await outcomeOf(bytes, 1 + below(100));
    assert.deepEqual(
      chunked.dump && contentsOf(chunked.dump),
      contents,
      `whole: ${refusal}; in chunks: ${chunked.refusal}`,
    );
  }
  if (!dump) return 'refused';
  checkGraph(dump, contents);
  await askAbout(dump, below);
  return 'read';
}

export const tryFormat = (format, seed) => tryDamaged(SAMPLES[format][seed % SAMPLES[format].length], seed);
