// Choosing the dumps to compare, and their order.
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Uri, window } from 'vscode';
import { formatBytes } from '../../protocol/format';

const DUMP_FILTERS = { 'Heap dumps': ['heapsnapshot', 'hprof', 'gz', 'json'], 'All files': ['*'] };

export async function browseForDumps(title: string, canSelectMany: boolean, start?: string): Promise<string[]> {
  const defaultUri = start === undefined ? undefined : Uri.file(start);
  const chosen = await window.showOpenDialog({ title, canSelectMany, defaultUri, filters: DUMP_FILTERS });
  return chosen?.map(({ fsPath }) => fsPath) ?? [];
}

/** Offers the files beside `path` that have its extension, zipped or not. */
export async function pickNeighbours(path: string): Promise<string[]> {
  const kindOf = (name: string): string | undefined => /\.([^.]+?)(\.gz)?$/.exec(name.toLowerCase())?.[1];
  const names = (await fs.readdir(dirname(path))).filter(
    (name) => name !== basename(path) && kindOf(name) === kindOf(basename(path)),
  );
  const title = `Compare ${basename(path)} With`;
  if (names.length === 0) return browseForDumps(title, true, dirname(path));
  const files = await oldestFirst(names.map((name) => join(dirname(path), name)));
  const items = files.map(({ path, size, mtime }) => ({
    path,
    label: basename(path),
    description: `${formatBytes(size)}, ${mtime.toLocaleString()}`,
  }));
  const picked = await window.showQuickPick(items, { title, canPickMany: true, placeHolder: 'One dump or several' });
  return picked?.map((item) => item.path) ?? [];
}

/** By when they were written, and then by name. */
export async function oldestFirst(paths: readonly string[]): Promise<{ path: string; size: number; mtime: Date }[]> {
  const files = await Promise.all(
    [...new Set(paths)].map(async (path) => {
      const { size, mtime } = await fs.stat(path);
      return { path, size, mtime };
    }),
  );
  return files.sort((a, b) => +a.mtime - +b.mtime || a.path.localeCompare(b.path, 'en', { numeric: true }));
}
