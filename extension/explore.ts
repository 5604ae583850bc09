// The search for a schedule that breaks a script, and the replay of what it finds.
import { fork } from 'node:child_process';
import fs from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import {
  commands,
  debug,
  type Disposable,
  type ExtensionContext,
  ProgressLocation,
  Uri,
  window,
  workspace,
} from 'vscode';
import { DEBUG_TYPE } from '../protocol/adapter';
import { type ExploreReport, type ProgressNews, SCHEDULE_EXTENSION } from '../protocol/explore';
import { AS_NODE } from './as-node';
import { chosenCollectors } from './debug/launch';
import { requireTrustFor } from './own/files';
import { endOf } from './process-end';
import { registerHandlers } from './register';
import { isAt, scriptInView } from './scripts';

/** `options` are spelled as launch attributes. */
interface Order {
  readonly program: string;
  readonly options?: Readonly<Record<string, unknown>>;
  readonly budget?: number;
}

const BUDGET_SECONDS = 30;
const LONGER = 10;

export function registerExplore(context: ExtensionContext): Disposable {
  return registerHandlers({ explore: (subject?: Order | Uri) => explore(context, orderOf(subject)) });
}

function orderOf(subject: Order | Uri | undefined): Order {
  if (subject && 'program' in subject) return subject;
  const script = subject ?? scriptInView()?.uri;
  if (script === undefined) throw new Error('Open a .gcs script to search.');
  if (script.scheme === 'untitled') throw new Error('Save the script before searching it.');
  return { program: script.fsPath, options: { collector: chosenCollectors.get(script.fsPath) } };
}

async function explore(context: ExtensionContext, order: Order): Promise<void> {
  const { program, options = {}, budget = BUDGET_SECONDS } = order;
  const { collector } = options;
  requireTrustFor(collector);
  await workspace.textDocuments.find((document) => document.isDirty && isAt(document, program))?.save();

  const out = await placeForFinding(context, program);
  const flags = Object.entries({ ...options, budget, out }).flatMap(([name, value]) => flagFor(name, value));
  const report = await search(context.asAbsolutePath('dist/cli.js'), program, flags, budget);
  if (report.finding) {
    // The file that an earlier replay follows has just been replaced.
    if (debug.activeDebugSession?.configuration.program === out) await debug.stopDebugging(debug.activeDebugSession);
    const configuration = { type: DEBUG_TYPE, request: 'launch', name: path.basename(out), program: out };
    const folder = workspace.getWorkspaceFolder(Uri.file(program));
    await debug.startDebugging(folder, { ...configuration, ...(collector !== undefined && { collector }) });
    return;
  }
  // The command is over, whether or not anybody answers.
  void reportNothing(report, budget).then(
    (next) => next && commands.executeCommand('tricolor.explore', { ...order, budget: next }),
  );
}

/** Gives the budget of another search, if the user asks for one. A message with no button would be cut to one line. */
async function reportNothing(
  { endedBy, verdict, summary }: ExploreReport,
  budget: number,
): Promise<number | undefined> {
  const next = endedBy === 'budget' ? LONGER * budget : budget;
  const again = endedBy === 'budget' ? `Search for ${Math.ceil(next / 60)} Minutes` : 'Search Again';
  const answer = await window.showInformationMessage(
    `${verdict} Coverage: ${summary}.`,
    endedBy === 'exhaustion' ? 'OK' : again,
  );
  return answer === again ? next : undefined;
}

function flagFor(name: string, value: unknown): string[] {
  if (typeof value === 'boolean') return [value ? `--${name}` : `--no-${name}`];
  return value === undefined ? [] : [`--${name}=${value}`];
}

/** Beside the script, unless that is one of the extension's own examples. */
async function placeForFinding(
  { extensionPath, globalStorageUri }: ExtensionContext,
  program: string,
): Promise<string> {
  const { dir, name } = path.parse(program);
  // A Uri spells a drive letter as extensionPath does.
  const folder = Uri.file(program).fsPath.startsWith(extensionPath + path.sep) ? globalStorageUri.fsPath : dir;
  await fs.mkdir(folder, { recursive: true });
  return path.join(folder, name + SCHEDULE_EXTENSION);
}

/** In a process of its own, which ends its search at any message or if this one goes. */
async function search(cli: string, program: string, flags: readonly string[], budget: number): Promise<ExploreReport> {
  const title = 'Searching interleavings';
  return window.withProgress(
    { title, location: ProgressLocation.Notification, cancellable: true },
    async (progress, token) => {
      const child = fork(cli, ['explore', ...flags, '--json', program], {
        cwd: workspace.getWorkspaceFolder(Uri.file(program))?.uri.fsPath ?? path.dirname(program),
        env: { ...process.env, ...AS_NODE },
        execArgv: [],
        silent: true,
      });
      let shown = 0;
      child.on('message', ({ seconds, message }: ProgressNews) => {
        progress.report({ message, increment: (100 * (seconds - shown)) / budget });
        shown = seconds;
      });
      token.onCancellationRequested(() => child.send('cancel', () => {}));
      const [output, { how, complaint }] = await Promise.all([text(child.stdout!), endOf(child)]);
      const report = output ? JSON.parse(output) : {};
      if (report.coverage) return report;
      throw new Error(
        report.error ?? /^.*\berror: .*/m.exec(complaint)?.[0] ?? `The search has no result: its process ${how}.`,
      );
    },
  );
}
