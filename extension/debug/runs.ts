// Keeps a Run for each debug session, in step with the adapter's messages, and gives the focus to the active one.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { debug, DebugStackFrame, Disposable, type DebugAdapterTracker } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import type { HeapFocus } from '../heap-focus';
import { Run } from './run';

/** An adapter need send no `continued` event after these: their success says as much. */
const RESUMING_REQUESTS = new Set(['continue', 'next', 'stepIn', 'stepOut', 'stepBack', 'reverseContinue']);

export function trackRuns(focus: HeapFocus): Disposable {
  const runs = new Map<string, Run>();
  return Disposable.from(
    debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
      createDebugAdapterTracker(session) {
        if (session.configuration.noDebug) return undefined;
        const run = new Run(session);
        runs.set(session.id, run);
        focus.follow(run);
        return trackerFor(run);
      },
    }),
    debug.onDidChangeActiveDebugSession((session) => {
      const run = session && runs.get(session.id);
      if (run) focus.follow(run);
    }),
    debug.onDidChangeActiveStackItem((item) => {
      if (item instanceof DebugStackFrame) void runs.get(item.session.id)?.loadVerdicts(item.frameId);
    }),
    debug.onDidTerminateDebugSession((session) => {
      runs.get(session.id)?.leftStop('ended');
      runs.delete(session.id);
    }),
  );
}

function trackerFor(run: Run): DebugAdapterTracker {
  return {
    onDidSendMessage(message: Partial<DebugProtocol.Event & DebugProtocol.Response>) {
      if (message.event === 'stopped') run.stopped();
      else if (message.event === 'terminated') run.leftStop('ended');
      else if (message.event === 'continued') run.leftStop('running');
      else if (message.event?.startsWith('progress')) run.progressed(message.event, message.body);
      else if (message.success && RESUMING_REQUESTS.has(message.command ?? '')) run.leftStop('running');
    },
  };
}
