// Says so when a run is over because its adapter or its machine has died.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { debug, type DebugSession, type Disposable, window } from 'vscode';
import { DEBUG_TYPE, type TerminatedBody } from '../../protocol/adapter';
import { asNotice } from '../message';
import { startAgain } from './restart';

export function reportFailures(): Disposable {
  return debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
    createDebugAdapterTracker: (session) => ({
      onDidSendMessage({ event, body }: Partial<DebugProtocol.Event>) {
        const failure = event === 'terminated' ? (body as TerminatedBody | undefined)?.failure : undefined;
        if (failure) void report(session, failure);
      },
    }),
  });
}

async function report(session: DebugSession, failure: string): Promise<void> {
  const message = asNotice(`The run of ${session.name} is over. ${failure}`);
  if (await window.showErrorMessage(message, 'Start Again')) await startAgain(session);
}
