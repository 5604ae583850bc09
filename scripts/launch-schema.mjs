// Rewrites the launch attributes in package.json from the table of options. Run it after changing an option.
import fs from 'node:fs/promises';
import path from 'node:path';
import esbuild from 'esbuild';
import { ROOT } from './programs.mjs';

const ADAPTER_ATTRIBUTES = {
  program: {
    type: 'string',
    description: 'The script to run, or a saved moment or schedule to open.',
    default: '${file}',
  },
  schedule: { type: 'string', description: 'A schedule of the script, saved by a search, to replay.' },
  cwd: {
    type: 'string',
    description: 'Where relative paths to the program, the schedule and a collector start from.',
    default: '${workspaceFolder}',
  },
  stopOnEntry: { type: 'boolean', description: 'Stop before the first statement.', default: false },
  noDebug: { type: 'boolean', description: 'Run to the end without stopping.', default: false },
};

const { outputFiles } = await esbuild.build({
  stdin: {
    contents: ['./table', './option', './faults', '../collectors/registry']
      .map((module) => `export * from '${module}';`)
      .join(''),
    resolveDir: path.join(ROOT, 'core/options'),
  },
  bundle: true,
  format: 'esm',
  write: false,
});
const { COLLECTOR, COLLECTORS, FAULT, OPTIONS, attributeName, listFaults } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

/** Which values it takes. The adapter is more lenient, in letter case for one. */
function valuesOf(option) {
  const { type, choices, range } = option;
  const limits = range && { minimum: range.min, maximum: range.max };
  if (option === COLLECTOR) {
    const builtIn = { enum: choices, enumDescriptions: COLLECTORS.map(({ description }) => description) };
    return { type: 'string', anyOf: [builtIn, { pattern: String.raw`[\\/]|\.[cm]?[jt]s$|\$\{` }] };
  }
  if (option === FAULT) {
    const told = new Map(listFaults().map(({ name, collector, wentWrong }) => [name, `${collector}: ${wentWrong}`]));
    return { type: 'string', enum: choices, enumDescriptions: choices.map((name) => told.get(name) ?? 'No fault.') };
  }
  if (type === 'size') {
    const pattern = String.raw`^\d+(\.\d+)? ?([KMGkmg]i?)?[Bb]?$|\$\{`;
    return { type: ['string', 'integer'], ...limits, pattern, patternErrorMessage: 'A size is such as 512K or 64M.' };
  }
  // A choice with no list, such as gc-byte, takes a number as well as its names.
  if (type === 'choice') return choices ? { type: 'string', enum: choices } : { type: ['string', 'integer'] };
  return { type, ...limits };
}

/** As one would type it: 64M, not 67108864. */
function defaultOf({ type, default: value }) {
  return type === 'size' && value > 0 && value % 2 ** 20 === 0 ? `${value / 2 ** 20}M` : value;
}

const file = path.join(ROOT, 'package.json');
const manifest = JSON.parse(await fs.readFile(file, 'utf8'));
const properties = { ...ADAPTER_ATTRIBUTES };
for (const option of OPTIONS)
  properties[attributeName(option)] = {
    ...valuesOf(option),
    description: option.description,
    default: defaultOf(option),
  };
manifest.contributes.debuggers[0].configurationAttributes.launch.properties = properties;
await fs.writeFile(file, `${JSON.stringify(manifest, null, 2)}\n`);
