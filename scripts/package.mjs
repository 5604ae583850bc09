// Writes tricolor.vsix: the manifest's `files`, less what only npm's users need. The bundles hold every dependency.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { VSIX } from './checkout.mjs';
import { ROOT } from './programs.mjs';

/** An editor runs another V8 than the one that made the bytecode, and each bundle has the library inside it. */
const ONLY_FOR_NPM = /^dist\/(api\.js|.*\.bytecode|proof)$/;
const NPM_FIELDS = ['scripts', 'devDependencies', 'bin', 'exports', 'types'];

const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
for (const field of NPM_FIELDS) delete manifest[field];
manifest.files = manifest.files.filter((pattern) => !ONLY_FOR_NPM.test(pattern));

const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-vsix-'));
try {
  const filter = (file) => !ONLY_FOR_NPM.test(path.relative(ROOT, file).replaceAll(path.sep, '/'));
  for (const name of new Set(['README.md', ...manifest.files.map((pattern) => pattern.split('/')[0])]))
    fs.cpSync(path.join(ROOT, name), path.join(stage, name), { recursive: true, filter });
  fs.writeFileSync(path.join(stage, 'package.json'), JSON.stringify(manifest));
  await createVSIX({
    cwd: stage,
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
} finally {
  fs.rmSync(stage, { recursive: true });
}
