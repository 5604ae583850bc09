// Saving a stop as a file, and opening one.
import path from 'node:path';
import { debug, Disposable, TabInputCustom, Uri, window, workspace } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import { MOMENT_EXTENSION } from '../../protocol/time';
import type { HeapFocus } from '../heap-focus';
import { askToRunStored } from '../own/files';
import { registerHandlers } from '../register';
import { requirePausedRun, type Run } from './run';

const VIEW_TYPE = 'tricolor.moment';
const CONFIRMATION_MS = 5000;

export function registerMoments(focus: HeapFocus): Disposable {
  return Disposable.from(
    registerHandlers({ saveMoment: () => saveMoment(requirePausedRun(focus)) }),
    // An editor with nothing to show: it is there so that a double click on the file starts the run.
    window.registerCustomEditorProvider(VIEW_TYPE, {
      openCustomDocument: (uri: Uri) => ({ uri, dispose: () => {} }),
      resolveCustomEditor: ({ uri }) => void setTimeout(() => void openMoment(uri)),
    }),
  );
}

async function saveMoment(run: Run): Promise<void> {
  const { moment } = await run.request('position', {});
  const { dir, name } = path.parse(run.session.configuration.program);
  const chosen = await window.showSaveDialog({
    title: 'Save This Moment',
    defaultUri: Uri.file(path.join(dir, `${name.replace(/-at-\d+$/, '')}-at-${moment.clock}${MOMENT_EXTENSION}`)),
    filters: { 'Tricolor moments': [MOMENT_EXTENSION.slice(1)] },
  });
  if (!chosen) return;
  await run.ask('tricolor/saveMoment', { path: chosen.fsPath });
  window.setStatusBarMessage(`Saved ${path.basename(chosen.fsPath)}`, CONFIRMATION_MS);
}

async function openMoment(uri: Uri): Promise<void> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof TabInputCustom && input.viewType === VIEW_TYPE),
  );
  const configuration = { type: DEBUG_TYPE, request: 'launch', name: path.basename(uri.fsPath), program: uri.fsPath };
  const consent = await askToRunStored(uri);
  if (consent) await debug.startDebugging(workspace.getWorkspaceFolder(uri), { ...configuration, ...consent });
}
