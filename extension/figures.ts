import path from 'node:path';
import { commands, type Disposable, Uri, window, workspace } from 'vscode';
import { FIGURE_KINDS, type FigureKind, figureName, MAX_FIGURES } from '../protocol/graph';
import { requirePausedRun } from './debug/run';
import type { HeapFocus } from './heap-focus';
import { registerHandlers } from './register';

const CHOICES: readonly { label: string; description: string; of: FigureKind }[] = [
  { label: 'Graph', description: 'roots, objects and pointers, placed as in the Graph panel', of: 'graph' },
  { label: 'Block Map', description: 'cells, to scale', of: 'map' },
];

export function registerFigures(focus: HeapFocus): Disposable {
  let lastFolder: Uri | undefined;
  return registerHandlers({
    async saveFigure(wanted: { of?: unknown } | undefined) {
      requirePausedRun(focus);
      const of =
        FIGURE_KINDS.find((kind) => kind === wanted?.of) ??
        (await window.showQuickPick(CHOICES, { placeHolder: 'What to save as SVG' }))?.of;
      if (of === undefined) return;
      const run = requirePausedRun(focus);
      const { script, svg } = await run.request('figure', { of, cell: run.shown.selection?.cell });
      const defaultUri = await nextInSeries(lastFolder ?? Uri.file(path.dirname(script)), path.basename(script), of);
      const file = await window.showSaveDialog({ title: 'Save Figure', defaultUri, filters: { SVG: ['svg'] } });
      if (file === undefined) return;
      await workspace.fs.writeFile(file, Buffer.from(svg));
      lastFolder = Uri.joinPath(file, '..');
      void announce(file);
    },
  });
}

/** The name after the folder's last, so that stepping and saving makes a series. */
async function nextInSeries(folder: Uri, script: string, of: FigureKind): Promise<Uri> {
  const entries = await workspace.fs.readDirectory(folder).then(undefined, () => []);
  const taken = new Set(entries.map(([name]) => name));
  let last = MAX_FIGURES;
  while (last > 0 && !taken.has(figureName(script, of, last))) last--;
  return Uri.joinPath(folder, figureName(script, of, last + 1));
}

async function announce(file: Uri): Promise<void> {
  // A notification would make links of whatever in a file's name looks like one.
  if (await window.showInformationMessage('The figure has been saved.', 'Open'))
    await commands.executeCommand('vscode.open', file);
}
