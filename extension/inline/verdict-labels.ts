// Each reference variable's verdict, at the end of its line.
import { Disposable, Range, ThemeColor, window, workspace, type DecorationOptions, type TextDocument } from 'vscode';
import type { InlineVerdict } from '../../protocol/adapter';
import { STATE_LOOKS } from '../../protocol/cell-states';
import { pausedRun } from '../debug/run';
import type { HeapFocus } from '../heap-focus';
import { verdictsIn } from './variables';

export function showVerdictLabels(focus: HeapFocus): Disposable {
  const labels = window.createTextEditorDecorationType({ after: { margin: '0 0 0 1.5ch', fontStyle: 'italic' } });
  const draw = (): void => {
    const run = workspace.getConfiguration('tricolor').get('inlineVerdicts') ? pausedRun(focus) : undefined;
    for (const editor of window.visibleTextEditors) {
      const verdicts = verdictsIn(run, editor.document);
      editor.setDecorations(
        labels,
        verdicts.map((verdict) => label(verdict, verdicts, editor.document)),
      );
    }
  };
  return Disposable.from(
    labels,
    focus.onDidChange(draw),
    window.onDidChangeVisibleTextEditors(draw),
    workspace.onDidChangeTextDocument(() => pausedRun(focus) && draw()),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('tricolor') && draw()),
  );
}

function label(verdict: InlineVerdict, all: readonly InlineVerdict[], document: TextDocument): DecorationOptions {
  const { glyph, color } = STATE_LOOKS[verdict.cleared ? 'dead' : verdict.state];
  const sharesLine = all.some((other) => other !== verdict && other.line === verdict.line);
  // The type is left to the hover: beside the panels a line has little room.
  const [identity] = verdict.object.split(' ');
  const words = verdict.cleared
    ? [sharesLine && verdict.variable, 'cleared']
    : [sharesLine ? verdict.variable : identity, verdict.brief];
  const contentText = [glyph, ...words].filter(Boolean).join(' ');
  const { end } = document.lineAt(verdict.line - 1).range;
  // The colour of a free cell is too faint to read.
  const ink = new ThemeColor(verdict.state === 'free' ? 'descriptionForeground' : color);
  return { range: new Range(end, end), renderOptions: { after: { contentText, color: ink } } };
}
