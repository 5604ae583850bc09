// The editor's share of the selection: clicking a variable picks its cell, and a picked cell lights up the variables
// that hold it and the line that allocated it.
import { Disposable, OverviewRulerLane, Range, TextEditorSelectionChangeKind, ThemeColor, window } from 'vscode';
import { pausedRun } from '../debug/run';
import type { HeapFocus } from '../heap-focus';
import { isAt } from '../scripts';
import { labelsAt, verdictAt, verdictsIn } from './variables';

export function shareSelection(focus: HeapFocus): Disposable {
  return Disposable.from(selectOnClick(focus), highlightVariables(focus), highlightAllocation(focus));
}

function selectOnClick(focus: HeapFocus): Disposable {
  return window.onDidChangeTextEditorSelection(({ kind, selections: [cursor], textEditor: { document } }) => {
    const run = pausedRun(focus);
    // The debugger moves the cursor at every stop, and that is no choice of the user's.
    if (!run || kind !== TextEditorSelectionChangeKind.Mouse) return;
    const verdict = verdictAt(run, document, cursor.active) ?? labelsAt(run, document, cursor.active)[0];
    if (verdict && !verdict.freed) run.select({ block: verdict.block, cell: verdict.cell });
  });
}

function highlightVariables(focus: HeapFocus): Disposable {
  const highlight = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.wordHighlightStrongBackground'),
    border: '1px solid',
    borderColor: new ThemeColor('focusBorder'),
    borderRadius: '3px',
  });
  const draw = (): void => {
    const run = pausedRun(focus);
    for (const editor of window.visibleTextEditors) {
      const names = verdictsIn(run, editor.document)
        .filter(({ cell, freed }) => !freed && cell === run?.shown.selection?.cell)
        .map(({ line, column, variable }) => new Range(line - 1, column - 1, line - 1, column - 1 + variable.length));
      editor.setDecorations(highlight, names);
    }
  };
  return Disposable.from(highlight, focus.onDidChange(draw), window.onDidChangeVisibleTextEditors(draw));
}

function highlightAllocation(focus: HeapFocus): Disposable {
  const highlight = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 3px',
    overviewRulerColor: new ThemeColor('focusBorder'),
    overviewRulerLane: OverviewRulerLane.Center,
  });
  const draw = async (): Promise<void> => {
    const run = pausedRun(focus);
    const shown = focus.heap?.shown;
    const cell = shown?.selection?.cell;
    // A cell whose block has gone has no line; the panels say why.
    const detail = cell && (await run?.request('cell', { cell, wordCount: 1 }).catch(() => undefined));
    if (focus.heap?.shown !== shown) return;
    const place = detail ? detail.allocatedAt : undefined;
    for (const editor of window.visibleTextEditors) {
      const here = place && isAt(editor.document, place.path);
      editor.setDecorations(highlight, here ? [new Range(place.line - 1, 0, place.line - 1, 0)] : []);
    }
  };
  return Disposable.from(highlight, focus.onDidChange(draw), window.onDidChangeVisibleTextEditors(draw));
}
