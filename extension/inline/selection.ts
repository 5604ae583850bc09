// The editor's share of the selection: clicking a variable picks its cell, and a picked cell lights up its variables.
import { Disposable, OverviewRulerLane, Range, TextEditorSelectionChangeKind, ThemeColor, window } from 'vscode';
import { pausedRun } from '../debug/run';
import type { HeapFocus } from '../heap-focus';
import { labelsAt, verdictAt, verdictsIn } from './variables';

export function shareSelection(focus: HeapFocus): Disposable {
  const highlight = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.wordHighlightStrongBackground'),
    border: '1px solid',
    borderColor: new ThemeColor('focusBorder'),
    borderRadius: '3px',
    overviewRulerColor: new ThemeColor('focusBorder'),
    overviewRulerLane: OverviewRulerLane.Center,
  });
  const draw = (): void => {
    const run = pausedRun(focus);
    for (const editor of window.visibleTextEditors) {
      const names = verdictsIn(run, editor.document)
        .filter(({ cell }) => cell === run?.shown.selection?.cell)
        .map(({ line, column, variable }) => new Range(line - 1, column - 1, line - 1, column - 1 + variable.length));
      editor.setDecorations(highlight, names);
    }
  };
  return Disposable.from(
    highlight,
    focus.onDidChange(draw),
    window.onDidChangeVisibleTextEditors(draw),
    window.onDidChangeTextEditorSelection(({ kind, selections: [cursor], textEditor: { document } }) => {
      const run = pausedRun(focus);
      // The debugger moves the cursor at every stop, and that is no choice of the user's.
      if (!run || kind !== TextEditorSelectionChangeKind.Mouse) return;
      const verdict = verdictAt(run, document, cursor.active) ?? labelsAt(run, document, cursor.active)[0];
      if (verdict) run.select({ block: verdict.block, cell: verdict.cell });
    }),
  );
}
