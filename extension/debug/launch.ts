// How a run starts: its configuration, and the adapter's process.
import path from 'node:path';
import {
  debug,
  DebugAdapterInlineImplementation,
  Disposable,
  window,
  workspace,
  type DebugConfiguration,
  type TextDocument,
  type WorkspaceFolder,
} from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import { scriptInView } from '../scripts';
import type { Adapters } from './adapters';

export function registerLaunch(adapters: Adapters): Disposable {
  return Disposable.from(
    debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
      resolveDebugConfiguration: (_folder, configuration) => complete(configuration),
      resolveDebugConfigurationWithSubstitutedVariables: anchorProgram,
    }),
    debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
      createDebugAdapterDescriptor: (session) =>
        new DebugAdapterInlineImplementation(adapters.take(session.workspaceFolder)),
    }),
  );
}

export async function debugScript(): Promise<void> {
  const script = savedScriptInView();
  if (script) await debug.startDebugging(workspace.getWorkspaceFolder(script.uri), configurationFor(script));
}

/** Without a launch.json, VS Code passes a configuration that has at most `noDebug`. */
function complete(configuration: DebugConfiguration): DebugConfiguration | undefined {
  // The Debug Console would take the panels' room; the status bar shows what the script prints.
  const makeRoom = !configuration.noDebug && workspace.getConfiguration('tricolor').get('openPanels');
  const defaults = { internalConsoleOptions: makeRoom ? 'neverOpen' : 'openOnSessionStart' };
  if (configuration.request) return { ...defaults, ...configuration };
  const script = savedScriptInView();
  return script && { ...defaults, ...configuration, ...configurationFor(script) };
}

function anchorProgram(folder: WorkspaceFolder | undefined, configuration: DebugConfiguration): DebugConfiguration {
  const program: unknown = configuration.program;
  if (!folder || typeof program !== 'string') return configuration;
  return { ...configuration, program: path.resolve(folder.uri.fsPath, program) };
}

function savedScriptInView(): TextDocument | undefined {
  const script = scriptInView();
  if (script && !script.isUntitled) return script;
  void window.showErrorMessage(script ? 'Save the script before debugging it.' : 'Open a .gcs script to debug.');
  return undefined;
}

function configurationFor(script: TextDocument): DebugConfiguration {
  return { type: DEBUG_TYPE, request: 'launch', name: path.basename(script.fileName), program: script.fileName };
}
