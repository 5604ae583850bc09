import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Holding } from '../../../core/dumps/answers/holding';
import { smallestCut } from '../../../core/dumps/answers/smallest-cut';
import { formatBytes } from '../../../core/heap/address';
import { finish } from '../../../core/work';
import { addWeakMapEntry, scratchFiles } from '../v8/snapshots';
import { aliveWith, answersFor, classNamed, open, runNode, smallHeaps } from './heaps';

const file = scratchFiles();
const isClearable = ({ type }) => type === 'property' || type === 'entry';

function* subsets(items, size) {
  if (size === 0) return yield [];
  for (let at = 0; at < items.length; at++) {
    for (const rest of subsets(items.slice(at + 1), size - 1)) yield [items[at], ...rest];
  }
}

describe('the smallest cut', () => {
  it('is as small as brute force finds, frees what it claims, and leaves out what cannot be freed', async () => {
    const seen = { large: 0, withEntries: 0, indirect: 0, impossible: 0, unlikeRetained: 0 };
    const check = async ({ nodes, references }) => {
      const answers = await answersFor(nodes);
      const wanted = classNamed(answers, 'Wanted');
      if (!wanted) return;
      const without = (cut) => aliveWith(references.filter((reference) => !cut.includes(reference)));
      const clearable = references.filter(isClearable);
      const [alive, fixed] = [without([]), without(clearable)];
      const held = [...alive].filter((node) => nodes[node].name === 'Wanted');
      const targets = held.filter((node) => !fixed.has(node));
      const frees = (cut) => !targets.some((node) => without(cut).has(node));

      const cut = answers.cut({ class: wanted.id });
      expect(cut.status).toBe(targets.length > 0 ? 'found' : held.length > 0 ? 'impossible' : 'not-held');
      if (cut.status === 'impossible') seen.impossible++;
      if (cut.status !== 'found') return;
      expect(cut.proven).toBe(true);
      expect([...subsets(clearable, cut.size - 1)].some(frees)).toBe(false);

      for (const { references: listed, size, freed } of [cut, cut.direct ?? cut]) {
        expect(listed).toHaveLength(size);
        // An entry is listed by its value, so any entry with that value may be meant.
        const named = listed.flatMap(({ via }) => references.filter(({ name }) => via === `.${name}`));
        const entries = references.filter(
          ({ type, to }) =>
            type === 'entry' && listed.some(({ via, target }) => via[0] !== '.' && target.id === `${to}`),
        );
        const bytesFreed = (chosen) =>
          [...alive].reduce((sum, node) => sum + (without(chosen).has(node) ? 0 : nodes[node].size), 0);
        const readings = [...subsets(entries, size - named.length)].map((chosen) => [...named, ...chosen]);
        expect(readings.filter(frees).map(bytesFreed)).toContain(freed.bytes);
        if (entries.length > 0) seen.withEntries++;
      }
      const [freed, retained] = [cut.freed.bytes, wanted.retainedSize].map(formatBytes);
      const note = cut.notes.find((each) => each.startsWith('The retained size'));
      expect(note?.split('. ')[0]).toBe(freed === retained ? undefined : `The retained size is ${retained}`);
      if (cut.freed.bytes > wanted.retainedSize && note) expect(note).toContain('also frees');
      if (cut.freed.bytes < wanted.retainedSize && note) expect(note).toContain('not freed');
      if (note) seen.unlikeRetained++;
      if (cut.size > 2) seen.large++;
      if (cut.direct) seen.indirect++;
    };
    await fc.assert(fc.asyncProperty(smallHeaps, check), { seed: 1, numRuns: Number(process.env.RUNS ?? 800) });
    for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5);
  });

  it('takes back a first choice that blocks two others', async () => {
    // The first path found is 1 → 2 → 5 → 6; the flow of 2 needs 1 → 2 → 4 → 6 and 1 → 3 → 5 → 6.
    const targetsOf = [[1], [2, 3], [5, 4], [5], [6, 6], [6], []];
    const answers = await answersFor(
      targetsOf.map((targets, node) => ({
        type: node === 0 ? 'synthetic' : 'object',
        name: 'N',
        edges: targets.map((target, at) => ['property', `p${at}`, target]),
      })),
    );
    const { references } = answers.cut({ object: '6' });
    expect(references.map(({ holder, target }) => `${holder.id}→${target.id}`).sort()).toEqual(['2→4', '5→6']);
  });

  it('drops one weak map and one key, where neither all the maps nor all the keys would do as well', async () => {
    const nodes = [
      { type: 'synthetic', edges: [['element', 1, 1]] },
      { name: 'global', edges: [] },
    ];
    const add = (node, name) => {
      if (name) nodes[1].edges.push(['property', name, nodes.length]);
      return nodes.push(node) - 1;
    };
    const addTable = (name) => {
      const table = add({ type: 'array' });
      add({ name: 'WeakMap', edges: [['internal', 'table', table]] }, name);
      return table;
    };
    const [sharedTable, sharedKey] = [addTable('sharedMap'), add({ name: 'Key' }, 'sharedKey')];
    for (let at = 0; at < 4; at++) {
      addWeakMapEntry(nodes, sharedTable, add({ name: 'Key' }, `key${at}`), add({ name: 'Wanted' }));
      addWeakMapEntry(nodes, addTable(`map${at}`), sharedKey, add({ name: 'Wanted' }));
    }
    const answers = await answersFor(nodes);
    const wanted = classNamed(answers, 'Wanted');
    const { references, direct } = answers.cut({ class: wanted.id });
    expect(references.map(({ via }) => via).sort()).toEqual(['.sharedKey', '.sharedMap']);
    expect(direct.size).toBe(8);

    const targets = Int32Array.from(answers.instances({ class: wanted.id }).rows, ({ id }) => Number(id));
    expect(finish(smallestCut(new Holding(answers.index), targets, 1)).proven).toBe(false);
  });

  it('really frees the objects in Node, and no part of it does', async () => {
    const program = `
      class Wanted {}
      globalThis.watched = [];
      const make = () => {
        const made = new Wanted();
        watched.push(new WeakRef(made));
        return made;
      };
      (() => {
        const shared = make();
        globalThis.first = { shared };
        globalThis.list = [make(), make(), make()];
        globalThis.table = new Map([['a', shared], ['b', make()]]);
        globalThis.dictionary = Object.fromEntries(Array.from({ length: 2000 }, (_, at) => ['k' + at, at < 3 ? make() : at]));
        globalThis.keys = [{}, {}, {}];
        globalThis.byKey = new WeakMap(keys.map((key) => [key, make()]));
        globalThis.weakOnly = new WeakSet([shared]);
        globalThis.bound = Math.abs.bind(null, make());
      })();
      const survivors = () => (gc(), watched.filter((reference) => reference.deref()).length);
      setImmediate(() => {
        const [path, ...statements] = process.argv.slice(1);
        if (statements.length === 0) snapshot(path);
        for (const statement of statements) (0, eval)(statement + ' = undefined');
        setImmediate(() => console.log(survivors()));
      });`;
    const path = file('cut.heapsnapshot');
    expect(Number(runNode(program, path))).toBe(12);
    const answers = await open(path);
    const cut = answers.cut({ class: classNamed(answers, 'Wanted').id });
    const places = cut.references.map(({ holderPath, via }) => `${holderPath}${via}`.replaceAll(' → ', ''));
    expect(places.toSorted()).toEqual(
      ['bound', 'byKey', 'dictionary', 'first.shared', 'list', 'table'].map((place) => `global.${place}`),
    );
    expect(cut.freedClasses.find(({ name }) => name === 'Wanted').count).toBe(12);
    expect(Number(runNode(program, path, ...places))).toBe(0);
    for (const kept of places) {
      expect(Number(runNode(program, path, ...places.filter((place) => place !== kept)))).toBeGreaterThan(0);
    }
  });
});
