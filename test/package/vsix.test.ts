// What is in tricolor.vsix. The tests in test/editor install it, in an editor with no Node on its PATH.
import fs from 'node:fs';
import path from 'node:path';
import { readZip } from '@vscode/vsce/out/zip';
import { expect, test } from 'vitest';
import { VSIX } from '../../scripts/checkout.mjs';

/** The names come in lower case. */
const files = await readZip(VSIX, (name) => name.startsWith('extension/'));
const names = [...files.keys()].map((name) => name.slice('extension/'.length));

test('is under 5 MB', () => {
  expect(fs.statSync(VSIX).size).toBeLessThan(5e6);
});

test('has the licences, and beside the manifest only bundles, types, examples and media', () => {
  const others = names.filter(
    (name) => !/^(dist\/[\w-]+\.(js|css)$|dist\/types\/.*\.d\.ts$|examples\/|media\/)/.test(name),
  );
  expect(others.sort()).toEqual(['dist/third-party-notices.txt', 'license.txt', 'package.json', 'readme.md']);
});

test('has no bundle or picture that nothing else in it names', () => {
  const texts = [...files]
    .filter(([name]) => /\.js(on)?$/.test(name))
    .map(([name, bytes]) => [name, `${bytes}`.toLowerCase()]);
  const isNamed = (file) =>
    texts.some(([name, text]) => !name.endsWith(file) && text.includes(path.posix.basename(file)));
  expect(names.filter((name) => /^(dist\/[^/]+\.(js|css)$|media\/)/.test(name) && !isNamed(name))).toEqual([]);
});

test('has every file that the manifest names', () => {
  const named = `${files.get('extension/package.json')}`
    .toLowerCase()
    .match(/(?<="(\.\/)?)(dist|media)\/[\w/.-]+\.\w+(?=")/g);
  expect(names).toEqual(expect.arrayContaining(named));
});
