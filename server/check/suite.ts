// An instructor's folder of scripts, and its suite.json.
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { type Level, LEVELS } from '../../core/check/levels';
import { foldName } from '../../core/options/option';
import { COLLECTOR } from '../../core/options/table';
import { FileError, readScript, reasonFor } from '../read-script';
import { positive, readStored } from '../stored-file';
import { type Entry, VISIBILITIES } from './results';

const MANIFEST = 'suite.json';
const SCRIPT = /\.(gcs|script)$/i;
const DEFAULT_SECONDS = 10;

const points = v.pipe(v.number(), v.finite(), v.minValue(0));
const oneOf = <Choice extends string>(choices: readonly Choice[]): v.GenericSchema<string, Choice> =>
  v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(choices));
const visibility = v.optional(oneOf(VISIBILITIES));
const TERMS = {
  points: v.optional(points),
  heap: v.optional(v.union([v.string(), v.number()])),
  seconds: v.optional(v.pipe(v.number(), v.gtValue(0))),
  options: v.optional(
    v.pipe(
      v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
      v.check(
        (options) => !Object.keys(options).some((name) => foldName(name) === COLLECTOR.name),
        'cannot name a collector: --collector does',
      ),
    ),
  ),
  visibility,
};
const CONTENTS = v.strictObject({
  format: v.string(),
  version: positive,
  name: v.optional(v.string()),
  level: v.optional(oneOf(LEVELS)),
  defaults: v.optional(v.strictObject(TERMS)),
  tests: v.optional(v.array(v.strictObject({ script: v.string(), name: v.optional(v.string()), ...TERMS }))),
  conformance: v.optional(v.strictObject({ points, visibility })),
  random: v.optional(v.strictObject({ points, programs: v.optional(positive), visibility })),
});
const FORMAT = { noun: 'suite', version: 1, contents: CONTENTS, isTyped: true };
type Manifest = Partial<v.InferOutput<typeof CONTENTS>>;

export interface SuiteScript extends Entry {
  readonly path: string;
  readonly text: string;
  readonly options: Readonly<Record<string, unknown>>;
  readonly expected: readonly string[] | undefined;
  readonly seconds: number;
}

/** The checks of our own are run only if they are given points, which may be 0. */
export interface Suite extends Pick<Manifest, 'conformance' | 'random'> {
  readonly name: string;
  readonly level?: Level;
  readonly scripts: readonly SuiteScript[];
}

export const STANDARD_SUITE: Suite = { name: 'check', scripts: [], conformance: { points: 1 }, random: { points: 1 } };

export function readSuite(folder: string): Suite {
  const files = filesIn(folder);
  const manifestFile = files.find((file) => file.toLowerCase() === MANIFEST);
  const manifest: Manifest = manifestFile ? readStored(path.join(folder, manifestFile), FORMAT) : {};
  const { name = path.basename(path.resolve(folder)), level, defaults, conformance, random } = manifest;
  const tests: NonNullable<Manifest['tests']> =
    manifest.tests ?? files.filter((file) => SCRIPT.test(file)).map((script) => ({ script }));
  if (tests.length === 0 && !conformance && !random) throw new FileError(`the suite ${folder} has no scripts`);
  const scripts = tests.map((test): SuiteScript => {
    const { points = 1, heap, seconds = DEFAULT_SECONDS, visibility } = { ...defaults, ...test };
    const file = path.join(folder, test.script);
    return {
      group: 'suite',
      name: test.name || test.script.replace(SCRIPT, ''),
      points,
      visibility,
      path: file,
      text: readScript(file),
      options: { ...defaults?.options, ...(heap !== undefined && { heap }), ...test.options },
      expected: expectedOf(file),
      seconds,
    };
  });
  return { name, level, scripts, conformance, random };
}

/** A hidden file is no test: an archive made on macOS has a `._NAME.gcs` beside each script. */
function filesIn(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder)
      .filter((file) => !file.startsWith('.'))
      .sort();
  } catch (error) {
    const isFile = (error as NodeJS.ErrnoException).code === 'ENOTDIR';
    throw new FileError(`cannot read the suite ${folder}: ${isFile ? 'it is not a folder' : reasonFor(error)}`);
  }
}

function expectedOf(script: string): string[] | undefined {
  const file = `${script.replace(SCRIPT, '')}.expected`;
  if (!fs.existsSync(file)) return undefined;
  const text = readScript(file);
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}
