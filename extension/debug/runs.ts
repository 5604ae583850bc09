// Keeps a Run for each debug session, in step with the adapter's messages, and gives the focus to the active one.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { commands, debug, DebugStackFrame, Disposable, type DebugAdapterTracker, window } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import type { HeapFocus } from '../heap-focus';
import { asNotice } from '../message';
import { stopRun } from './restart';
import { Run } from './run';

/** An adapter need send no `continued` event after these: their success says as much. */
const RESUMING_REQUESTS = new Set(['continue', 'next', 'stepIn', 'stepOut', 'stepBack', 'reverseContinue']);

/** By session id, in the order in which they began. */
const runs = new Map<string, Run>();

export function runOf(sessionId: string | undefined): Run | undefined {
  return sessionId === undefined ? undefined : runs.get(sessionId);
}

function liveRuns(): Run[] {
  return [...runs.values()].filter(({ shown }) => shown.status !== 'ended');
}

export async function stopRunsOf(isMeant: (program: string) => boolean): Promise<void> {
  const meant = liveRuns().filter(({ session }) => isMeant(String(session.configuration.program)));
  await Promise.all(meant.map(stopRun));
}

/** For a run that must have the panels and the toolbar, which a second one does not get. Throws if the user says no. */
export async function makeWayFor(newcomer: string): Promise<void> {
  const others = liveRuns();
  if (others.length === 0) return;
  const names = others.map(({ session }) => session.name).join(' and ');
  const need = `${newcomer} needs the panels, which are in use for ${names}.`;
  if (!(await window.showWarningMessage(need, { modal: true }, 'Stop Debugging'))) throw new Error(need);
  await Promise.all(others.map(stopRun));
}

/** The focus is on the run that the debug toolbar would step. A second run does not take that from the first. */
export function trackRuns(focus: HeapFocus): Disposable {
  const refocus = (): void => {
    const live = liveRuns();
    for (const run of live) run.show({ name: live.length > 1 ? run.session.name : undefined });
    const active = live.find(({ session }) => session.id === debug.activeDebugSession?.id);
    const run = active ?? live.find((each) => each === focus.heap) ?? live.at(-1);
    if (run) focus.follow(run);
  };
  const forget = (run: Run | undefined): void => {
    if (!run || runs.get(run.session.id) !== run) return;
    runs.delete(run.session.id);
    run.ended();
    refocus();
  };
  return Disposable.from(
    debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
      createDebugAdapterTracker(session) {
        if (session.configuration.noDebug) return undefined;
        const run = new Run(session);
        runs.set(session.id, run);
        refocus();
        // A session whose launch is refused is never said to have terminated.
        return { ...trackerFor(run, focus), onWillStopSession: () => forget(run) };
      },
    }),
    debug.onDidChangeActiveDebugSession(refocus),
    debug.onDidChangeActiveStackItem((item) => {
      if (item instanceof DebugStackFrame) void runs.get(item.session.id)?.loadVerdicts(item.frameId);
    }),
    debug.onDidTerminateDebugSession(({ id }) => forget(runs.get(id))),
  );
}

/** Nothing else would show that it has stopped, and an extension cannot make a session the active one. */
async function pointOut({ session }: Run): Promise<void> {
  const message = asNotice(`${session.name} has stopped. The panels and the toolbar stay with the other run.`);
  if (await window.showInformationMessage(message, 'Switch Run…'))
    await commands.executeCommand('workbench.action.debug.selectDebugSession');
}

function trackerFor(run: Run, focus: HeapFocus): DebugAdapterTracker {
  return {
    onDidSendMessage(message: Partial<DebugProtocol.Event & DebugProtocol.Response>) {
      if (message.event === 'stopped' && run.shown.revision === 0 && focus.heap !== run) void pointOut(run);
      if (message.event === 'stopped') run.stopped();
      else if (message.event === 'terminated') run.ended(message.body);
      else if (message.command === 'launch' && !message.success) run.ended();
      else if (message.event === 'continued') run.leftStop('running');
      else if (message.event?.startsWith('progress')) run.progressed(message.event, message.body);
      else if (message.success && RESUMING_REQUESTS.has(message.command ?? '')) run.leftStop('running');
    },
  };
}
