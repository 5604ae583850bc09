// Every registered fault, by its example.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Search, SEARCH_SETTINGS } from '../../core/explore/search';
import { listFaults } from '../../core/options/faults';
import { prepare } from '../../core/prepare';
import { run } from '../run';

const read = (file: string) => fs.readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
const FAULTS = listFaults();

/** Budgets are in steps, so that the outcome does not depend on the machine. A million take a few seconds. */
function search(text: string, fault: string, steps: number) {
  const { run } = prepare(text, new Map([...SEARCH_SETTINGS, ['fault', fault]]));
  const plan = { strategy: 'both', preemptions: Infinity, shares: [] } as const;
  const searcher: Search = new Search(run!, plan, () => searcher.coverage.steps > steps);
  return searcher.find();
}

it('every example belongs to a fault', () => {
  const files = fs.readdirSync(new URL('../../examples/faults', import.meta.url));
  expect(files.sort()).toEqual(FAULTS.map(({ name }) => `${name}.gcs`).sort());
});

it('the manual lists every fault as it is registered', () => {
  const rows = read('docs/faults.md').matchAll(
    /^\| `(.*?)` \| `(.*?)` \| (\w+) \| .* \| `(.*?)` \| \[.*\]\((.*)\) \|$/gm,
  );
  expect([...rows].map((row) => row.slice(1)).sort()).toEqual(
    FAULTS.map(({ name, collector, kind, breaks, source }) => [name, collector, kind, breaks, source]).sort(),
  );
});

describe.each(FAULTS)('$name', ({ name, collector, example, kind, breaks }) => {
  const text = read(example);
  const promised = [...text.matchAll(/\/\/ prints: (.*)/g)].map((match) => match[1]);

  it('has a commented example that chooses the collector and the verifier, but not the fault', () => {
    const { diagnostics, run } = prepare(text);
    expect(diagnostics).toEqual([]);
    expect(Object.fromEntries(run!.settings)).toMatchObject({ collector, verify: true });
    expect(run!.settings.has('fault')).toBe(false);
    expect(text).toMatch(/^\/\/ /);
    expect(text.split('\n').filter((line) => line.length > 60)).toEqual([]);
  });

  it('passes without the fault, and prints what its comments promise', () => {
    const { failure, output } = run(text);
    expect(failure).toBeUndefined();
    expect(output).toEqual(promised);
  });

  if (kind === 'sequential' || text.includes('option seed'))
    it('breaks its invariant in a plain run', () => {
      expect(run(text, { fault: name }).failure?.violation?.invariant).toBe(breaks);
    });

  it('breaks its invariant under a schedule that the search finds', () => {
    expect(search(text, name, 1_000_000)?.failure?.violation?.invariant).toBe(breaks);
  });

  it('survives a search without the fault', () => {
    const found = search(text, 'none', 50_000);
    expect(found?.failure ?? found?.stall).toBeUndefined();
  });
});
