// A run keeps the text that it began with, which someone who changes a line and presses F5 does not expect.
import path from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { commands, debug, type DebugSession, type Disposable, window, workspace } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import { asNotice } from '../message';
import { isAt } from '../scripts';

const GOING_ON = new Set(['continue', 'next', 'stepIn', 'stepOut']);

/** Once for each start of a run, when it is next moved on. */
export function warnOfEdits(): Disposable {
  return debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
    createDebugAdapterTracker(session) {
      let began: string | undefined;
      return {
        onWillReceiveMessage({ command = '' }: Partial<DebugProtocol.Request>) {
          if (command === 'launch' || command === 'restart') began = textOf(session);
          if (!GOING_ON.has(command) || began === undefined || (textOf(session) ?? began) === began) return;
          began = undefined;
          void offerRestart(session);
        },
      };
    },
  });
}

function textOf({ configuration }: DebugSession): string | undefined {
  return workspace.textDocuments.find((document) => isAt(document, String(configuration.program)))?.getText();
}

async function offerRestart({ id, configuration }: DebugSession): Promise<void> {
  const message = `${path.basename(configuration.program)} has been edited, but this run still follows the old text.`;
  if (!(await window.showWarningMessage(asNotice(message), 'Restart'))) return;
  if (debug.activeDebugSession?.id === id) await commands.executeCommand('workbench.action.debug.restart');
}
