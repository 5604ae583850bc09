// Each reference variable's verdict, at the end of its line.
import {
  commands,
  type DecorationOptions,
  Disposable,
  Range,
  type TextDocument,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import type { InlineVerdict } from '../../protocol/adapter';
import { STATE_LOOKS } from '../../protocol/cell-states';
import { pausedRun } from '../debug/run';
import type { HeapFocus } from '../heap-focus';
import { LANGUAGE_ID } from '../scripts';
import { charactersAcross, type EditorLayout, fitLabels, type Label, LABEL_GAP } from './label-fit';
import { verdictsIn } from './variables';

/** No event tells an extension that an editor's width has changed. */
const MEASURE_MS = 1000;

export function showVerdictLabels(focus: HeapFocus): Disposable {
  const labels = window.createTextEditorDecorationType({
    after: { margin: `0 0 0 ${LABEL_GAP}ch`, fontStyle: 'italic' },
  });
  /** By column, from the first. */
  let widths: number[] = [];
  const draw = (): void => {
    const run = workspace.getConfiguration('tricolor').get('inlineVerdicts') ? pausedRun(focus) : undefined;
    for (const editor of window.visibleTextEditors) {
      const verdicts = verdictsIn(run, editor.document);
      const width = widths[(editor.viewColumn ?? 0) - 1] ?? Infinity;
      const lines = [...new Set(verdicts.map(({ line }) => line))];
      const onLine = (number: number): InlineVerdict[] => verdicts.filter(({ line }) => line === number);
      editor.setDecorations(
        labels,
        lines.flatMap((line) => decorate(onLine(line), editor.document, width)),
      );
    }
  };
  const measure = async (): Promise<void> => {
    if (!pausedRun(focus)) return;
    const fontSize = workspace.getConfiguration('editor', { languageId: LANGUAGE_ID }).get('fontSize', 14);
    const now = charactersAcross(await commands.executeCommand<EditorLayout>('vscode.getEditorLayout'), fontSize);
    if (now.join() === widths.join()) return;
    widths = now;
    draw();
  };
  const timer = setInterval(() => window.state.active && void measure(), MEASURE_MS);
  return Disposable.from(
    labels,
    new Disposable(() => clearInterval(timer)),
    focus.onDidChange(draw),
    focus.onDidChange(measure),
    window.tabGroups.onDidChangeTabGroups(measure),
    window.onDidChangeVisibleTextEditors(draw),
    workspace.onDidChangeTextDocument(() => pausedRun(focus) && draw()),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('tricolor') && draw()),
  );
}

/** The verdicts are those of one line. */
function decorate(verdicts: readonly InlineVerdict[], document: TextDocument, width: number): DecorationOptions[] {
  const { end } = document.lineAt(verdicts[0].line - 1).range;
  const whole = verdicts.map((verdict) => labelOf(verdict, verdicts.length > 1));
  const texts = fitLabels(whole, width - end.character);
  return verdicts.map(({ cleared, state }, index) => {
    // The colour of a free cell is too faint to read.
    const color = new ThemeColor(
      state === 'free' ? 'descriptionForeground' : STATE_LOOKS[cleared ? 'dead' : state].color,
    );
    return { range: new Range(end, end), renderOptions: { after: { contentText: texts[index], color } } };
  });
}

function labelOf({ cleared, state, variable, object, brief }: InlineVerdict, sharesLine: boolean): Label {
  const { glyph } = STATE_LOOKS[cleared ? 'dead' : state];
  // The type is left to the hover: beside the panels a line has little room.
  const [identity] = object.split(' ');
  const name = sharesLine ? variable : !cleared && identity;
  return { subject: name ? `${glyph} ${name}` : glyph, brief: cleared ? 'cleared' : brief };
}
