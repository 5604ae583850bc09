// Bundles everything into dist/. Name bundles on the command line to build only those.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import { writeDeclarations } from './declarations.mjs';
import { addPlainForms, PROTOCOL_SOURCES } from './erase-steps.mjs';
import { writeNotices } from './notices.mjs';

const plainForms = {
  name: 'plain-forms',
  setup(build) {
    build.onLoad({ filter: PROTOCOL_SOURCES }, async ({ path }) => ({
      contents: addPlainForms(await fs.readFile(path, 'utf8'), path).toString(),
      loader: 'ts',
    }));
  },
};

/** Commander needs `child_process` only for commands that are other programs, and loading it takes a tenth of a start. */
const noSubprocessCommands = {
  name: 'no-subprocess-commands',
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/** It loads `worker_threads`, so a bundle that writes no file is better without it. */
const droppableWriter = {
  name: 'droppable-writer',
  setup(build) {
    const path = createRequire(import.meta.url).resolve('write-file-atomic');
    build.onResolve({ filter: /^write-file-atomic$/ }, () => ({ path, sideEffects: false }));
  },
};

const node = { platform: 'node', format: 'cjs', target: 'node20', plugins: [plainForms] };
/** What server/cli/launch.ts starts from saved bytecode. */
const LAUNCHED = ['commands', 'run'];
const launched = {
  ...node,
  banner: { js: '(function (module, require, __filename, __dirname) {' },
  footer: { js: '})' },
  // With no comments it is all ASCII.
  minifyWhitespace: true,
  legalComments: 'none',
  lineLimit: 120,
  plugins: [plainForms, noSubprocessCommands, droppableWriter],
  external: ['./adapter.js', './compare.js', './dump-report.js', './figure.js', './language-server.js'],
};
const bundles = {
  cli: { ...node, entry: 'server/cli/launch.ts', banner: { js: '#!/usr/bin/env node' } },
  commands: { ...launched, entry: 'server/cli/main.ts' },
  run: { ...launched, entry: 'server/cli/run-alone.ts' },
  api: { ...node, entry: 'core/api.ts' },
  adapter: { ...node, entry: 'server/adapter/main.ts' },
  'machine-worker': { ...node, entry: 'server/adapter/worker/main.ts' },
  'explore-worker': { ...node, entry: 'server/explore/worker.ts' },
  compare: { ...node, entry: 'server/compare/main.ts' },
  'compare-worker': { ...node, entry: 'server/compare/worker.ts' },
  figure: { ...node, entry: 'server/figure/main.ts' },
  'dump-holder': { ...node, entry: 'server/dump/main.ts' },
  'dump-report': { ...node, entry: 'server/dump/report/main.ts' },
  translator: { ...node, entry: 'server/own/translate.ts', minify: true },
  'language-server': { ...node, entry: 'server/language/main.ts' },
  extension: { ...node, entry: 'extension/main.ts', external: ['vscode'] },
  panels: { platform: 'browser', format: 'iife', target: 'es2022', entry: 'media/panels/main.tsx' },
};
/** What tests and long checks run. It is no part of the product, and is built only when named. */
const proof = { ...node, format: 'esm', outdir: 'dist/proof', outExtension: { '.js': '.mjs' } };
const checks = {
  core: { ...proof, entryPoints: ['core/**/*.ts'], outdir: 'dist/proof/core', splitting: true, sourcemap: true },
  fuzz: { ...proof, entry: 'test/proof/fuzz.ts', packages: 'external' },
  matrix: { ...proof, entry: 'test/proof/matrix.ts' },
};

const isWhole = process.argv.length === 2;
const wanted = isWhole ? Object.keys(bundles) : process.argv.slice(2);
if (wanted.includes('cli')) wanted.push(...LAUNCHED.filter((name) => !wanted.includes(name)));
const results = await Promise.all(
  wanted.map((name) => {
    const { entry, ...options } = bundles[name] ?? checks[name];
    return esbuild.build({
      absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
      entryPoints: { [name]: entry },
      outdir: 'dist',
      bundle: true,
      logLevel: 'warning',
      metafile: true,
      ...options,
    });
  }),
);
if (isWhole) {
  const metafiles = results.map(({ metafile }) => metafile);
  writeNotices(metafiles);
  // What an older build left would be packaged.
  const made = metafiles.flatMap(({ outputs }) => Object.keys(outputs));
  const dist = new URL('../dist/', import.meta.url);
  for (const name of await fs.readdir(dist))
    if (/\.(js|css|bytecode)$/.test(name) && !made.includes(`dist/${name}`)) await fs.rm(new URL(name, dist));
}
if (wanted.includes('api')) writeDeclarations();
for (const name of wanted.filter((each) => LAUNCHED.includes(each))) {
  const script = fileURLToPath(new URL('bytecode.mjs', import.meta.url));
  execFileSync(process.execPath, [script, name], { stdio: ['ignore', 'ignore', 'inherit'] });
}
