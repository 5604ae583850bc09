import { debug, type DebugSession } from 'vscode';
import { SCHEDULE_EXTENSION } from '../../protocol/explore';
import { MOMENT_EXTENSION } from '../../protocol/time';
import type { Run } from './run';

/** A saved moment or schedule brings its own options, and takes no others. */
export function isSavedMoment(file: string): boolean {
  return [MOMENT_EXTENSION, SCHEDULE_EXTENSION].some((extension) => file.toLowerCase().endsWith(extension));
}

/** A new session with one option changed, since the editor's own restart keeps the configuration. */
export async function restartWith(run: Run, option: string, value: string | undefined): Promise<void> {
  await stopRun(run);
  await startAgain(run.session, { [option]: value });
}

/** Resolves once the editor has let go of its session. */
export async function stopRun({ session, shown }: Run): Promise<void> {
  if (shown.status !== 'ended') await Promise.all([endOf(session), debug.stopDebugging(session)]);
}

/** `changes` are keyed in lower case. */
export async function startAgain(session: DebugSession, changes: Record<string, unknown> = {}): Promise<void> {
  const { type, request, name } = session.configuration;
  const kept = Object.entries(session.configuration).filter(
    ([key]) => !key.startsWith('__') && !Object.hasOwn(changes, key.toLowerCase()),
  );
  await debug.startDebugging(session.workspaceFolder, { ...Object.fromEntries(kept), type, request, name, ...changes });
}

function endOf({ id }: DebugSession): Promise<void> {
  return new Promise((resolve) => {
    const listening = debug.onDidTerminateDebugSession((ended) => {
      if (ended.id !== id) return;
      listening.dispose();
      resolve();
    });
  });
}
