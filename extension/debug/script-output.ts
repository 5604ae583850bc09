// The Debug Console stays closed to leave the panels room, so the script's last line goes in the status bar.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { debug, Disposable, StatusBarAlignment, window } from 'vscode';
import { DEBUG_TYPE, type WithLastOutput } from '../../protocol/adapter';

const LONGEST_LINE = 80;

function lineOf({ category, output }: DebugProtocol.OutputEvent['body']): string {
  const lines = output.trimEnd().split('\n');
  // An error's last line is only the caret under its place, and its path would crowd out the message.
  if (category === 'stderr') return lines[0].replace(/^.*?:\d+:\d+: /, '');
  return category === 'stdout' ? lines.at(-1)! : '';
}

export function showScriptOutput(): Disposable {
  const item = window.createStatusBarItem('tricolor.output', StatusBarAlignment.Left);
  item.name = 'Tricolor Script Output';
  item.tooltip = 'The last line that the script had printed by this point. Click for the Debug Console.';
  item.command = 'workbench.panel.repl.view.focus';

  /** By session id, for the runs that have not ended. */
  const lastLines = new Map<string, string>();
  const draw = (sessionId: string): void => {
    const line = lastLines.get(sessionId);
    if (!line) return item.hide();
    const shortened = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
    // Unescaped, `$(name)` would be drawn as an icon.
    item.text = `$(debug-console) ${shortened.replaceAll('$(', '\\$(')}`;
    item.show();
  };
  // As in the Debug Console, what another run prints waits until that run is the active one.
  const printed = (sessionId: string, line: string): void => {
    lastLines.set(sessionId, line);
    const active = debug.activeDebugSession?.id;
    draw(active !== undefined && lastLines.has(active) ? active : sessionId);
  };

  const tracking = debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
    createDebugAdapterTracker: ({ id }) => ({
      onWillStartSession: () => printed(id, ''),
      onWillStopSession: () => lastLines.delete(id),
      onDidSendMessage({ event, body }: Partial<DebugProtocol.Event>) {
        if (event === 'output') {
          const line = lineOf(body);
          if (line) printed(id, line);
        } else if (event === 'stopped' || event === 'terminated') {
          const { lastOutput }: WithLastOutput = body ?? {};
          if (lastOutput) printed(id, lineOf(lastOutput));
        }
      },
    }),
  });
  return Disposable.from(
    item,
    tracking,
    debug.onDidChangeActiveDebugSession((session) => session && lastLines.has(session.id) && draw(session.id)),
  );
}
