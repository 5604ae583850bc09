import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startDevTools } from '../../../bench/devtools.mjs';
import { Dice } from '../../../core/check/programs/dice';
import { UNREACHED } from '../../../core/dumps/distances';
import { EdgeRole, nameOfEdge, nameOfNode, NodeFlag } from '../../../core/dumps/dump';
import { idOfNode } from '../../../core/dumps/node-ids';
import { findChromium } from '../../../scripts/programs.mjs';
import { openDump } from '../../../server/dump/open';
import { CHROMIUM_ARGS } from '../../editor/editor.mjs';
import { addWeakMapEntry, scratchFiles, snapshotOf } from './snapshots';

const fileNamed = scratchFiles();
let devTools;
beforeAll(async () => void (devTools = await startDevTools()));
afterAll(() => devTools.stop());

/** DevTools counts from here for what the program's own roots do not reach. */
const SYSTEM_DISTANCE = 100_000_000;

/** Opens the file with both, and holds every node's figures to DevTools'. */
async function openAndCompare(file, { distances = false } = {}) {
  const analysis = await openDump(file);
  await devTools.open(file);
  const { dump } = analysis;
  const [nodes, width] = [await devTools.get('nodes'), await devTools.get('nodeFieldCount')];
  const [idAt, sizeAt] = [await devTools.get('nodeIdOffset'), await devTools.get('nodeSelfSizeOffset')];
  const [dominators, retained] = [await devTools.get('dominatorsTree'), await devTools.get('retainedSizes')];
  const [depths, states] = [await devTools.get('nodeDistances'), await devTools.get('detachednessAndClassIndexArray')];
  const [typeAt, native] = [await devTools.get('nodeTypeOffset'), await devTools.get('nodeNativeType')];
  expect(dump.nodeCount).toBe(nodes.length / width);

  for (let node = 0; node < dump.nodeCount; node++) {
    const ours = [
      idOfNode(dump, node),
      idOfNode(dump, analysis.dominator[node]),
      dump.shallowSize[node],
      analysis.retainedSize[node],
      (dump.nodeFlags[node] & NodeFlag.Detached) !== 0,
      distances && analysis.distance[node],
    ];
    const theirs = [
      String(nodes[node * width + idAt]),
      String(nodes[dominators[node] * width + idAt]),
      nodes[node * width + sizeAt],
      retained[node],
      nodes[node * width + typeAt] === native && (states[node] & 3) === 2,
      distances && (depths[node] < 0 ? UNREACHED : depths[node] % SYSTEM_DISTANCE),
    ];
    if (ours.some((value, index) => value !== theirs[index])) expect(ours, nameOfNode(dump, node)).toEqual(theirs);
  }
  return analysis;
}

const classOf = (dump, node) => dump.classNames[dump.nodeClass[node]];
const instances = (dump, name) => [...dump.nodeClass.keys()].filter((node) => classOf(dump, node) === name);

/** The same program for both runtimes. */
const WEAK_THINGS = `
  class Key {} class Value { bytes = new Array(1000).fill(0.5); } class Chained {} class Target {} class Holder {}
  const hold = (held) => Object.assign(new Holder(), { held });
  globalThis.kept = (() => {
    const [key, target, map] = [new Key(), new Target(), new WeakMap()];
    const value = new Value();
    map.set(key, value).set(value, new Chained());
    return { map, key: hold(hold(key)), reference: new WeakRef(target), target: hold(hold(hold(target))) };
  })();
`;

function expectWeakThings({ dump, dominator, pathHolder, pathEdge }) {
  const [[key], [value], [chained], [target]] = ['Key', 'Value', 'Chained', 'Target'].map((name) =>
    instances(dump, name).filter((node) => !hasConstructor(dump, node)),
  );
  expect([dominator[value], dominator[chained]]).toEqual([key, value]);
  // The table is nearer than the key, but is not enough.
  expect([pathHolder[value], dump.edgeRole[pathEdge[value]]]).toEqual([key, EdgeRole.ValueOfKey]);
  const table = dump.edgeKeys.get(pathEdge[value]);
  expect(classOf(dump, dominator[table])).toBe('WeakMap');
  expect([classOf(dump, dominator[target]), classOf(dump, pathHolder[target])]).toEqual(['Holder', 'Holder']);
}

/** Some versions of V8 give a prototype its class's name. */
function hasConstructor(dump, node) {
  for (let edge = dump.firstEdge[node]; edge < dump.firstEdge[node + 1]; edge++) {
    if (nameOfEdge(dump, edge) === 'constructor') return true;
  }
  return false;
}

describe('dominators and sizes agree with Chrome DevTools', () => {
  it('on an application’s heap from Node', async () => {
    const file = fileNamed('app.heapsnapshot');
    execFileSync(process.execPath, ['bench/make-snapshot.mjs', file, '2000']);
    const { dump, dominator } = await openAndCompare(file);
    const counts = ['Order', 'Annotation', 'JournalEntry', 'LeakedSession'].map((name) => instances(dump, name).length);
    expect(counts).toEqual([2000, 100, 500, 20]);
    for (const node of instances(dump, 'Annotation')) expect(classOf(dump, dominator[node])).toBe('Order');
  });

  it('on weak maps and references from Node, with allocations traced', async () => {
    const file = fileNamed('weak.heapsnapshot');
    const program = `${WEAK_THINGS}; setImmediate(() => require('v8').writeHeapSnapshot(process.argv[1]))`;
    execFileSync(process.execPath, ['--track-heap-objects', '-e', program, file]);
    expectWeakThings(await openAndCompare(file));
  });

  it.skipIf(!findChromium())('on a page from Chromium, with detached elements', async () => {
    const file = fileNamed('page.heapsnapshot', '');
    const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGS });
    try {
      const page = await browser.newPage();
      await page.setContent(`<ul id="gone"><li class="a"></li><li class="b"></li></ul><p>stays</p><script>
        ${WEAK_THINGS}; globalThis.list = document.querySelector('ul'); list.remove();</script>`);
      const session = await page.context().newCDPSession(page);
      session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => fs.appendFileSync(file, chunk));
      await session.send('HeapProfiler.takeHeapSnapshot');
    } finally {
      await browser.close();
    }
    const analysis = await openAndCompare(file);
    expectWeakThings(analysis);
    const names = (name) => instances(analysis.dump, name).map((node) => nameOfNode(analysis.dump, node));
    expect(names('Detached <li>').sort()).toEqual(['Detached <li class="a">', 'Detached <li class="b">']);
    expect(names('<p>')).toEqual(['<p>']);
  });

  it('on random graphs, with islands, shortcuts, shared stores and weak maps', async () => {
    for (let seed = 1; seed <= 100; seed++) {
      const file = fileNamed('random.heapsnapshot', JSON.stringify(snapshotOf(randomNodes(new Dice(seed)))));
      await openAndCompare(file, { distances: true });
    }
  });
});

function randomNodes(dice) {
  const count = dice.between(4, 43);
  const anyNode = () => dice.between(1, count - 1);
  const anyEdge = () => {
    const type = dice.pick(['context', 'element', 'property', 'property', 'internal', 'hidden', 'shortcut', 'weak']);
    return [type, type === 'element' || type === 'hidden' ? dice.between(0, 1000) : 'name', anyNode()];
  };
  const spread = dice.between(2, 5);
  const nodes = Array.from({ length: count }, () => ({
    type: dice.pick(['object', 'object', 'closure', 'array', 'hidden', 'native', 'native', 'synthetic']),
    name: dice.pick(['A', 'B', 'C', '(Document DOM trees)']),
    size: 8 * dice.between(0, 100),
    detachedness: dice.pick([0, 0, 0, 1, 2]),
    edges: Array.from({ length: dice.between(0, spread) }, anyEdge),
  }));
  const roots = [...new Set(Array.from({ length: dice.between(1, 3) }, anyNode))];
  const rootEdge = (node) => (dice.chance(50) ? ['shortcut', 'global', node] : ['element', 1, node]);
  nodes[0] = { type: 'synthetic', edges: roots.map(rootEdge) };
  for (const value of new Set(Array.from({ length: dice.between(0, 5) }, anyNode))) {
    const [table, key] = [anyNode(), anyNode()];
    if (table !== key) addWeakMapEntry(nodes, table, key, value);
  }
  return nodes;
}
