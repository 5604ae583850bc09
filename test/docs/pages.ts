import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/programs.mjs';

export const read = (file: string) => fs.readFileSync(path.join(ROOT, file), 'utf8');

/** Relative to the root, with forward slashes. */
export function filesUnder(folder: string): string[] {
  return fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .map((file) => `${folder}/${file}`.replaceAll('\\', '/'));
}

export const PAGES = [...fs.readdirSync(ROOT), ...filesUnder('docs')].filter((file) => file.endsWith('.md'));

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

export const blocksOf = (page: string) =>
  [...read(page).matchAll(FENCE)].map(([, language, text]) => ({ language, text }));
export const proseOf = (page: string) => read(page).replace(FENCE, '');
export const codeSpans = (text: string) => [...text.matchAll(/`([^`]+)`/g)].map(([, code]) => code);

/** The cells of the tables under a heading, without their header rows. */
export function rowsUnder(page: string, heading: string): string[][] {
  const [, section] = proseOf(page).split(`# ${heading}\n`);
  const rows = section
    .split(/^#/m)[0]
    .replace(/^.*\n\| ---.*$/gm, '')
    .match(/^\|.*/gm)!;
  return rows.map((row) => row.split('|').slice(1, -1));
}
