import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { MODEL_VERSION } from '../../core/machine/digest';
import { readSuite } from '../../server/check/suite';
import { readMoment } from '../../server/moment-file';
import { openSample, SAMPLE_FOLDER, SAMPLES } from './samples';

const fileOf = (name) => path.join(SAMPLE_FOLDER, name);
const jsonOf = (name) => JSON.parse(fs.readFileSync(fileOf(name), 'utf8'));
const withHeader = (name, saved) => ({ format: jsonOf(name).format, version: 1, ...saved });
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-stored-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function openChanged(name, change) {
  fs.writeFileSync(path.join(folder, name), JSON.stringify({ ...jsonOf(name), ...change }));
  return openSample(path.join(folder, name));
}

describe.each(SAMPLES.filter((name) => !/^(suite|own)/.test(name)))('%s', (name) => {
  it('opens whole, on the saved state or else with the word that the model has changed', () => {
    const { saved, remark } = openSample(fileOf(name));
    expect(withHeader(name, saved)).toEqual(jsonOf(name));
    if (saved.model === MODEL_VERSION) expect(remark, 'A digest has changed: raise MODEL_VERSION.').toBeUndefined();
    else if (remark)
      expect(remark).toContain(`version ${saved.model} of the model, and this is version ${MODEL_VERSION}`);
  });

  it('is neither passed off as the same nor blamed, when another model gives another digest', () => {
    const { remark } = openChanged(name, { model: MODEL_VERSION + 1, digest: '0'.repeat(16) });
    expect(remark).toContain(`saved by version ${MODEL_VERSION + 1} of the model`);
    expect(remark).not.toMatch(/has been changed|its digest is/);
  });
});

it("a moment of a user's collector is read whole", () => {
  const name = 'own-collector.moment';
  expect(withHeader(name, readMoment(fileOf(name)))).toEqual(jsonOf(name));
});

it('a suite keeps each of its terms', () => {
  expect(readSuite(fileOf('suite'))).toMatchObject({
    name: 'Week 1',
    level: 'weak',
    conformance: { points: 1, visibility: 'visible' },
    random: { points: 10, programs: 20, visibility: 'after_published' },
    scripts: [
      { name: 'one', points: 2, seconds: 5, visibility: 'hidden', options: { heap: '1M', seed: 3 }, expected: ['1'] },
      {
        name: 'In a tight heap',
        points: 5,
        seconds: 1.5,
        visibility: 'after_due_date',
        options: { heap: 65536, seed: 3, gcEvery: 10 },
      },
    ],
  });
});

it.each([
  ['by-hand.moment', { options: { remarks: 1 } }, /by-hand.moment: unknown option "remarks"/],
  ['race.gcschedule', { options: { collector: './mine.ts' } }, /race.gcschedule: .*options.collector is not valid/],
  ['race.gcschedule', { version: '1' }, /race.gcschedule: it is damaged: version/],
])('a spoilt %s is refused by name: %j', (name, change, reason) => {
  expect(() => openChanged(name, change)).toThrow(reason);
});

it('a mistake in the JSON is given by its line', () => {
  fs.writeFileSync(path.join(folder, 'suite.json'), '{\n  "version": 1,\n}');
  expect(() => readSuite(folder)).toThrow(/on line 3$/);
});
