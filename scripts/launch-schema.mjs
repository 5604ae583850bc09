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
  stopOnEntry: { type: 'boolean', description: 'Stop before the first statement.', default: false },
  noDebug: { type: 'boolean', description: 'Run to the end without stopping.', default: false },
};

/** A size is a number of bytes, or text such as 64M. */
const JSON_TYPES = { boolean: 'boolean', integer: 'integer', size: ['string', 'integer'], choice: 'string' };

const { outputFiles } = await esbuild.build({
  stdin: {
    contents: "export * from './table'; export * from './option';",
    resolveDir: path.join(ROOT, 'core/options'),
  },
  bundle: true,
  format: 'esm',
  write: false,
});
const { COLLECTOR, OPTIONS, attributeName } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const file = path.join(ROOT, 'package.json');
const manifest = JSON.parse(await fs.readFile(file, 'utf8'));
const properties = { ...ADAPTER_ATTRIBUTES };
for (const option of OPTIONS) {
  const { type, description, choices } = option;
  // A choice with no list, such as gc-byte, takes a number as well as its names.
  const types = type === 'choice' && choices === undefined ? ['string', 'integer'] : JSON_TYPES[type];
  // A collector may also be a path, so its names are only suggestions.
  const listed = option === COLLECTOR ? { examples: choices } : { enum: choices };
  properties[attributeName(option)] = { type: types, description, ...listed, default: option.default };
}
manifest.contributes.debuggers[0].configurationAttributes.launch.properties = properties;
await fs.writeFile(file, `${JSON.stringify(manifest, null, 2)}\n`);
