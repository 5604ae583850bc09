// How a run starts: its configuration, and the adapter's process.
import path from 'node:path';
import {
  debug,
  DebugAdapterInlineImplementation,
  Disposable,
  Uri,
  window,
  workspace,
  type DebugConfiguration,
  type DebugSession,
  type TextDocument,
  type WorkspaceFolder,
} from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import { showRunLenses } from '../inline/run-lenses';
import { asDialogText } from '../message';
import { requireTrustFor } from '../own/files';
import { registerHandlers } from '../register';
import { scriptInView } from '../scripts';
import type { Adapters } from './adapters';
import { warnOfEdits } from './edits';
import { reportFailures } from './failures';

/** By a script's path, the collector that the user has picked over the script's own. A launch.json has its own say. */
export const chosenCollectors = new Map<string, string>();

export function registerLaunch(adapters: Adapters): Disposable {
  return Disposable.from(
    debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
      resolveDebugConfiguration: (_folder, configuration) => complete(configuration),
      resolveDebugConfigurationWithSubstitutedVariables: anchorProgram,
    }),
    debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
      createDebugAdapterDescriptor: (session) => {
        const adapter = adapters.take(session.workspaceFolder);
        if (!isFromLaunchFile(session)) adapter.onRefusedLaunch = (reason) => showRefusal(session, reason);
        return new DebugAdapterInlineImplementation(adapter);
      },
    }),
    reportFailures(),
    warnOfEdits(),
    registerHandlers({ runScript: (subject: unknown) => start(subject, true) }),
    showRunLenses(),
  );
}

export function debugScript(subject?: unknown): Promise<void> {
  return start(subject, false);
}

/** A lens or an editor's run button names its script; other callers mean the one in view. */
async function start(subject: unknown, noDebug: boolean): Promise<void> {
  const script = saved(subject instanceof Uri ? await workspace.openTextDocument(subject) : scriptInView());
  if (!script) return;
  await debug.startDebugging(workspace.getWorkspaceFolder(script.uri), configurationFor(script), { noDebug });
}

/** Without a launch.json, VS Code passes a configuration that has at most `noDebug`. */
function complete(configuration: DebugConfiguration): DebugConfiguration | undefined {
  // The Debug Console would take the panels' room; the status bar shows what the script prints.
  const makeRoom = !configuration.noDebug && workspace.getConfiguration('tricolor').get('openPanels');
  const defaults = { internalConsoleOptions: makeRoom ? 'neverOpen' : 'openOnSessionStart' };
  if (configuration.request) return { ...defaults, ...configuration };
  const script = saved(scriptInView());
  return script && { ...defaults, ...configuration, ...configurationFor(script) };
}

function anchorProgram(folder: WorkspaceFolder | undefined, configuration: DebugConfiguration): DebugConfiguration {
  for (const [name, value] of Object.entries(configuration))
    if (/^[-_]*collector[-_]*$/i.test(name)) requireTrustFor(value);
  const { program, cwd = '.' }: Record<string, unknown> = configuration;
  if (!folder || typeof program !== 'string' || typeof cwd !== 'string') return configuration;
  return { ...configuration, program: path.resolve(folder.uri.fsPath, cwd, program) };
}

function isFromLaunchFile({ workspaceFolder, configuration }: DebugSession): boolean {
  const listed = workspace.getConfiguration('launch', workspaceFolder).get<unknown>('configurations');
  return Array.isArray(listed) && listed.some((each) => each?.name === configuration.name);
}

/** The editor's own dialog offers to open a launch.json, which had no part in this launch. */
function showRefusal({ name }: DebugSession, reason: string): void {
  void window.showErrorMessage(`${name} cannot be started.`, { modal: true, detail: asDialogText(reason) });
}

function saved(script: TextDocument | undefined): TextDocument | undefined {
  if (script && !script.isUntitled) return script;
  void window.showErrorMessage(script ? 'Save the script before debugging it.' : 'Open a .gcs script to debug.');
  return undefined;
}

function configurationFor({ fileName: program }: TextDocument): DebugConfiguration {
  const collector = chosenCollectors.get(program);
  return {
    type: DEBUG_TYPE,
    request: 'launch',
    name: path.basename(program),
    program,
    ...(collector && { collector }),
  };
}
