// Whatever a page points to is there: another page, a heading, a file, a script of the package or a name in the code.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { ROOT } from '../../scripts/programs.mjs';
import { codeSpans, filesUnder, PAGES, proseOf, read } from './pages';

const FOLDERS = ['bench', 'core', 'docs', 'examples', 'extension', 'media', 'protocol', 'scripts', 'server', 'test'];
const FILES = [...fs.readdirSync(ROOT), ...FOLDERS.flatMap(filesUnder)];
const SOURCES = FILES.filter((file) => /^(?!test\/).*\/.*\.(tsx?|mjs)$/.test(file));
const WORDS = new Set(SOURCES.flatMap((file) => read(file).match(/\w+/g)));
/** Those that stand for the reader's own. */
const READERS_FILE = /NAME|(mine|collector)\.ts$|^(list|check-failure)\.gcs$/;

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm)!;
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page: string) {
  return (
    proseOf(page)
      .match(/(?<=\]\()(?!https?:|command:)[^)]+/g)
      ?.map((link) => {
        const [file, anchor] = link.split('#');
        return { link, anchor, file: file ? path.posix.join(path.posix.dirname(page), file) : page };
      }) ?? []
  );
}

describe.each(PAGES)('%s', (page) => {
  const prose = proseOf(page);

  it('links only to files and headings that exist', () => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) => !fs.existsSync(path.join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken.map(({ link }) => link)).toEqual([]);
  });

  it('names only files and npm scripts that exist', () => {
    const isOurs = (name: string) =>
      /\w\.(tsx?|mjs|gcs)$/.test(name) || (name.includes('/') && FOLDERS.includes(name.split('/')[0]));
    const named = codeSpans(prose).filter(
      (name) => /^[\w./-]+$/.test(name) && isOurs(name) && !READERS_FILE.test(name),
    );
    expect(named.filter((name) => !FILES.some((file) => `/${file}`.endsWith(`/${name.replace(/\/$/, '')}`)))).toEqual(
      [],
    );
    expect(Object.keys(manifest.scripts)).toEqual(
      expect.arrayContaining(read(page).match(/(?<=npm run )[\w-]+/g) ?? []),
    );
  });

  it('names only functions and classes that exist', () => {
    // The first column of such a table has upstream's names.
    const counterparts =
      prose.match(/^\| upstream \| .*\n(\|.*\n)+/gm)?.map((table) => table.replace(/^\|.*?\|/gm, '')) ?? [];
    const names = codeSpans(page === 'docs/architecture.md' ? prose : counterparts.join('')).filter(
      (name) => /^\w+(\.\w+)*(\(\))?$/.test(name) && !/_|\.(tsx?|mjs|json)$/.test(name),
    );
    expect(names.filter((name) => !name.match(/\w+/g)!.every((word) => WORDS.has(word)))).toEqual([]);
  });
});

it('links to each page and picture from another page', () => {
  const linked = new Set(PAGES.flatMap((page) => linksOf(page).flatMap(({ file }) => (file === page ? [] : file))));
  expect(filesUnder('docs').filter((file) => path.extname(file) && !linked.has(file))).toEqual([]);
});
