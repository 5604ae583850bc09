// Pauses a program whose GC breakpoint is hit, and says why.
import { setTimeout as sleep } from 'node:timers/promises';
import { debug, Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { asNotice } from '../message';
import type { Debuggee, Debuggees } from './debuggees';
import { focusedFrame } from './focus';
import { LineNotes } from './line-notes';

/** js-debug pauses for moments of its own, as to load a source map. One that lasts this long is a stop. */
const SETTLE_MS = 300;

export function reportEvents(debuggees: Debuggees): Disposable {
  const notes = new LineNotes('editorWarning.foreground');
  const status = window.createStatusBarItem('tricolor.nodeStop', StatusBarAlignment.Left);
  status.name = 'Tricolor GC Breakpoint';
  status.backgroundColor = new ThemeColor('statusBarItem.warningBackground');
  const unexplained = new Map<Debuggee, string>();
  let explained: { debuggee: Debuggee; frames: unknown } | undefined;

  async function explain(debuggee: Debuggee, reason: string): Promise<void> {
    const { frames } = debuggee.program;
    const frame = frames && (await focusedFrame(debuggee.session).catch(() => undefined));
    if (!frame || frames !== debuggee.program.frames) return;
    unexplained.delete(debuggee);
    explained = { debuggee, frames };
    // The end of the line may be out of sight. An unescaped `$(` would start an icon.
    status.text = `$(debug-pause) GC breakpoint: ${reason.replaceAll('$(', '\\$(')}`;
    status.show();
    if (frame.path) notes.show([{ path: frame.path, line: frame.line, text: `◀ just before, ${reason}` }]);
  }

  async function pause(debuggee: Debuggee, reason: string): Promise<void> {
    const { session, threadId, program } = debuggee;
    unexplained.set(debuggee, reason);
    debug.activeDebugConsole.appendLine(`GC breakpoint: ${reason}.`);
    const { frames } = program;
    if (frames) await sleep(SETTLE_MS);
    if (frames && frames === program.frames) return explain(debuggee, reason);
    // Through js-debug, which would otherwise take the pause for a `debugger` statement.
    await session.customRequest('pause', { threadId });
  }

  return Disposable.from(
    notes,
    status,
    debuggees.onDidAttach((debuggee) => {
      debuggee.program
        // It fails only if the program has ended.
        .on('hit', (reason) => void pause(debuggee, reason).catch(() => unexplained.delete(debuggee)))
        .on('collected', ({ name, description }) => {
          void window.showInformationMessage(asNotice(`${name} (${description}) was collected.`));
        })
        .on('failure', ({ message }) => {
          void window.showErrorMessage(asNotice(`Tricolor can no longer follow the heap: ${message}`));
        });
    }),
    debug.onDidChangeActiveStackItem(() => unexplained.forEach((reason, debuggee) => void explain(debuggee, reason))),
    debuggees.onDidChange(() => {
      if (explained?.debuggee.program.frames === explained?.frames) return;
      explained = undefined;
      notes.show([]);
      status.hide();
    }),
  );
}
