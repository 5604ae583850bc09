// What the examples folder holds, as its own files tell it.
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Tour } from '../../protocol/tour';

/** About what one line of a picker can show. */
const LINE_LENGTH = 90;

export interface Example {
  /** From the examples folder, with `/` between its parts. */
  readonly file: string;
  /** The opening of its first comment. */
  readonly summary: string;
  /** The collector that it asks for, if any. */
  readonly collector?: string;
}

export interface ListedTour {
  readonly script: string;
  readonly tour: Tour;
}

/** Those directly in `folder`, in the order of their names. */
export async function listExamples(root: string, folder: string): Promise<Example[]> {
  const files = await filesIn(root, folder, /\.(gcs|ts|mjs)$/);
  return Promise.all(
    files.map(async (file) => {
      const text = await fs.readFile(path.join(root, file), 'utf8');
      return { file, summary: summaryOf(text), collector: /^option collector "(.*)"/m.exec(text)?.[1] };
    }),
  );
}

export async function listTours(root: string): Promise<ListedTour[]> {
  const files = await filesIn(root, 'tours', /\.json$/);
  return Promise.all(
    files.map(async (file) => ({
      script: file.replace(/json$/, 'gcs'),
      tour: JSON.parse(await fs.readFile(path.join(root, file), 'utf8')),
    })),
  );
}

/** As many whole sentences of the first paragraph as fit on a line, and at least one. */
export function summaryOf(text: string): string {
  const [paragraph] = /^(?:\/\/ .*\r?\n)*/.exec(text)!;
  const [first, ...rest] = paragraph
    .replace(/^\/\/ /gm, '')
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=\.) /);
  let summary = first;
  for (const sentence of rest) {
    if (summary.length + sentence.length >= LINE_LENGTH) break;
    summary += ` ${sentence}`;
  }
  return summary;
}

async function filesIn(root: string, folder: string, pattern: RegExp): Promise<string[]> {
  const names = await fs.readdir(path.join(root, folder));
  return names.flatMap((name) => (pattern.test(name) ? path.posix.join(folder, name) : [])).sort();
}
