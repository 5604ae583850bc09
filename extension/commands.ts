import { commands, Disposable, window } from 'vscode';
import type { CellVariable } from '../protocol/adapter';
import type { SourcePlace } from '../protocol/heap';
import type { Selection } from '../protocol/webview';
import type { Adapters } from './debug/adapters';
import { breakOnEvent } from './debug/event-breakpoints';
import { debugScript } from './debug/launch';
import { pausedRun, type Run } from './debug/run';
import type { HeapFocus } from './heap-focus';
import { expressionAt } from './inline/expressions';
import { verdictAt } from './inline/variables';
import { messageOf } from './message';
import type { Panels } from './panels/panels';
import { reveal } from './scripts';

/** The Variables view passes a variable and a hover's link a selection; other callers mean the editor's cursor. */
type Subject = { variable?: Partial<CellVariable>; selection?: Selection } | undefined;

export function registerCommands(adapters: Adapters, focus: HeapFocus, panels: Panels): Disposable {
  const run = (): Run => {
    const paused = pausedRun(focus);
    if (!paused) throw new Error('No script is paused. Open one and press F5.');
    return paused;
  };
  const handlers: Record<string, (argument: never) => unknown> = {
    debugScript,
    showBlockMap: () => panels.show('blockMap'),
    showLiveness: () => panels.show('liveness'),
    showForwarding: () => panels.show('forwarding'),
    showWeak: () => panels.show('weak'),
    decodeWords: () => panels.decode(selectedText()),
    stepToPhase: () => run().ask('tricolor/step', { to: 'phase' }),
    stepToEvent: () => run().ask('tricolor/step', { to: 'event' }),
    breakOnEvent: () => breakOnEvent(adapters, pausedRun(focus)),
    reveal: (place: SourcePlace) => reveal(place),
    whyLive: async (subject: Subject) => {
      const selection = await cellOf(subject, run());
      if (!selection) return;
      run().select(selection);
      await panels.show('liveness', { preserveFocus: true });
    },
  };
  return Disposable.from(
    ...Object.entries(handlers).map(([name, handle]) =>
      commands.registerCommand(`tricolor.${name}`, async (argument: unknown) => {
        try {
          await handle(argument as never);
        } catch (error) {
          void window.showErrorMessage(messageOf(error));
        }
      }),
    ),
  );
}

async function cellOf(subject: Subject, run: Run): Promise<Selection | undefined> {
  if (subject?.selection) return subject.selection;
  const address = subject?.variable?.memoryReference;
  if (address) return run.request('find', { text: address });

  const editor = window.activeTextEditor;
  let text = selectedText();
  if (editor && text === undefined) {
    const cursor = editor.selection.active;
    const verdict = verdictAt(run, editor.document, cursor);
    if (verdict && !verdict.freed) return { block: verdict.block, cell: verdict.cell };
    text = expressionAt(editor.document.lineAt(cursor).text, cursor.character)?.text;
  }
  text ??= await window.showInputBox({ title: 'Why Is This Live?', prompt: 'An expression, an #id or an address' });
  return text ? run.request('find', { text }) : undefined;
}

function selectedText(): string | undefined {
  const editor = window.activeTextEditor;
  return editor?.document.getText(editor.selection) || undefined;
}
