import { describe, expect, it } from 'vitest';
import { generateProgram } from '../programs/generate';
import { randomSettings, seeds } from '../programs/settings';
import { COLLECTOR_NAMES, run } from '../run';

describe.each(COLLECTOR_NAMES)('%s, under the verifier', (collector) => {
  it.each(seeds(60))('prints what the model says for program %i', (seed) => {
    const { text, expected } = generateProgram(seed);
    const settings = randomSettings(seed, collector);
    const { failure, output } = run(text, { ...settings, verify: true });
    expect(failure, JSON.stringify(settings)).toBeUndefined();
    expect(output).toEqual(expected);
  });
});
