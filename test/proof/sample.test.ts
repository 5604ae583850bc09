// A quick share of what `npm run fuzz` and `npm run matrix` do.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seeds } from '../programs/settings';
import { COLLECTOR_NAMES } from '../run';
import { comparerFor, CONFIGURATIONS } from './configurations';
import { tryRandomProgram } from './trial';

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  // Each collector gets programs of its own, so that few runs cover many.
  const share = seeds(28).filter((seed) => COLLECTOR_NAMES[seed % COLLECTOR_NAMES.length] === collector);
  it.each(share)('random program %i passes the verifier, prints what the model says, and repeats', (seed) => {
    expect(() => tryRandomProgram(seed, collector)).not.toThrow();
  });
});

const folder = new URL('../../examples/', import.meta.url);
const examples = fs.readdirSync(folder).filter((name) => name.endsWith('.gcs'));

it.each(examples)('%s behaves alike in a tenth of the configurations', (name) => {
  const compare = comparerFor(fs.readFileSync(new URL(name, folder), 'utf8'))!;
  const sample = CONFIGURATIONS.filter((_, index) => index % 10 === examples.indexOf(name) % 10);
  expect(
    sample.map((configuration) => [configuration, compare(configuration)]).filter(([, difference]) => difference),
  ).toEqual([]);
});
