import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a bundle in dist/. A test that waited for a missing one to answer would only time out. */
export function built(bundle: string): string {
  const file = fileURLToPath(new URL(`../dist/${bundle}.js`, import.meta.url));
  if (!fs.existsSync(file)) throw new Error(`There is no dist/${bundle}.js: \`npm run build\` writes it.`);
  return file;
}
