// Says whose life story the panel tells.
import { Disposable, window } from 'vscode';
import type { Selection } from '../protocol/webview';
import { pausedRun, requirePausedRun, type Run } from './debug/run';
import type { HeapFocus } from './heap-focus';
import { expressionAt } from './inline/expressions';
import { verdictAt } from './inline/variables';
import type { Panels } from './panels/panels';
import { registerHandlers } from './register';
import { selectedText } from './subject';

/** As for the commands about a cell; but an object that has been freed has no cell, and goes by its label. */
interface StorySubject {
  object?: string;
  selection?: Selection;
  variable?: { type?: string; value?: string; memoryReference?: string };
}

export function registerStory(focus: HeapFocus, panels: Panels): Disposable {
  return Disposable.from(
    followPicks(focus),
    registerHandlers({
      async showStory(subject: StorySubject = {}) {
        const run = requirePausedRun(focus);
        const named = nameOf(subject);
        // The cursor may be on any word, and the panel can ask for itself.
        if (named === undefined) await tellOf(run, nameAtCursor(run)).catch(() => undefined);
        else await tellOf(run, named);
        await panels.show('story');
      },
    }),
  );
}

async function tellOf(run: Run, text: string | undefined): Promise<void> {
  if (text !== undefined) run.show({ storyOf: (await run.request('identify', { text })).object });
}

function nameOf({ object, selection, variable }: StorySubject): string | undefined {
  const tracked = variable?.type === 'tracker' ? variable.value : undefined;
  return identityIn(object ?? tracked) ?? selection?.cell ?? variable?.memoryReference;
}

function nameAtCursor(run: Run): string | undefined {
  const editor = window.activeTextEditor;
  if (!editor?.selection.isEmpty) return selectedText();
  const { document, selection } = editor;
  const verdict = verdictAt(run, document, selection.active);
  if (verdict) return verdict.freed ? identityIn(verdict.object) : verdict.cell;
  return expressionAt(document.lineAt(selection.active).text, selection.active.character)?.text;
}

function identityIn(label: string | undefined): string | undefined {
  return label?.match(/#\d+/)?.[0];
}

/** The story turns to an object that the user picks. A stop also selects, but a jump along a story must not end it. */
function followPicks(focus: HeapFocus): Disposable {
  let before = focus.heap?.shown;
  return focus.onDidChange(() => {
    const [last, now, run] = [before, focus.heap?.shown, pausedRun(focus)];
    before = now;
    const isPick = last?.id === now?.id && last?.revision === now?.revision && last?.selection !== now?.selection;
    // An empty cell has no story.
    if (run && isPick) tellOf(run, now?.selection?.cell).catch(() => undefined);
  });
}
