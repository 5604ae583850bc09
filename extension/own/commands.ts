// New Collector and Check Collector.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { commands, type Disposable, ProcessExecution, Task, tasks, TaskScope, Uri, window, workspace } from 'vscode';
import type { Scaffold } from '../../protocol/own';
import { AS_NODE } from '../as-node';
import { askCommandLine } from '../command-line';
import { chosenCollectors } from '../debug/launch';
import { registerHandlers } from '../register';
import { browseForCollector, collectorFiles, definesCollector, requireTrustFor } from './files';

const KINDS = [
  { label: 'Mark-compact', detail: 'A working collector to read and change', example: 'mark-compact.ts', flags: [] },
  {
    label: 'Starter',
    detail: 'It only allocates: the rest is yours to write',
    example: 'starter.ts',
    flags: ['--starter'],
  },
];
const FAILURE_FILE = 'check-failure.gcs';

export function registerOwnCollectors(cli: string): Disposable {
  return registerHandlers({
    newCollector: (example?: unknown) => newCollector(cli, example),
    checkCollector: () => checkCollector(cli),
  });
}

/** The picker of examples says which kind to start from. */
async function newCollector(cli: string, example: unknown): Promise<void> {
  const title = 'New Collector';
  const kind =
    KINDS.find((each) => each.example === example) ??
    (await window.showQuickPick(KINDS, { title, placeHolder: 'What to start from' }));
  if (!kind) return;
  const parent = workspace.workspaceFolders?.[0].uri.fsPath ?? os.homedir();
  const name = await window.showInputBox({ title, value: 'my-collector', prompt: `A new folder in ${parent}` });
  if (!name?.trim()) return;
  const folder = Uri.file(path.resolve(parent, name.trim()));
  const { collector, script } = await askCommandLine<Scaffold>(cli, ['new', folder.fsPath, ...kind.flags]);
  const openFolder = (): Thenable<unknown> =>
    commands.executeCommand('vscode.openFolder', folder, { forceNewWindow: workspace.workspaceFolders !== undefined });
  if (!workspace.getWorkspaceFolder(folder)) return void (await openFolder());

  chosenCollectors.set(Uri.file(script).fsPath, collector);
  await window.showTextDocument(Uri.file(script), { preview: false });
  await commands.executeCommand('vscode.open', Uri.file(collector), { preview: false, background: true });
  const advice =
    'F5 in try.gcs debugs your collector. With its folder open in a window of its own, F5 works in any file.';
  void window.showInformationMessage(advice, 'Open Folder').then((answer) => answer && openFolder());
}

/** As a task, whose terminal shows each check as it ends, and makes links of the places in a report. */
async function checkCollector(cli: string): Promise<void> {
  const collector = await collectorToCheck();
  if (collector === undefined) return;
  requireTrustFor(collector);
  await workspace.saveAll();
  const { dir, base } = path.parse(collector);
  const args = [cli, 'check', '--collector', `./${base}`, '--out', FAILURE_FILE];
  const execution = new ProcessExecution(process.execPath, args, { cwd: dir, env: AS_NODE });
  const task = new Task({ type: 'process' }, TaskScope.Workspace, `check ${base}`, 'Tricolor', execution);
  task.presentationOptions = { clear: true, echo: false, showReuseMessage: false };
  chosenCollectors.set(path.join(dir, FAILURE_FILE), collector);
  await tasks.executeTask(task);
}

async function collectorToCheck(): Promise<string | undefined> {
  const document = window.activeTextEditor?.document;
  if (document && fs.existsSync(document.fileName) && definesCollector(document.getText())) return document.fileName;
  const files = await collectorFiles();
  if (files.length <= 1) return files[0] ?? browseForCollector();
  const items = files.map((file) => ({ label: workspace.asRelativePath(file), file }));
  return (await window.showQuickPick(items, { title: 'Check Collector' }))?.file;
}
