// Matches a paused run's verdicts to the text of a script.
import type { Position, TextDocument } from 'vscode';
import type { InlineVerdict } from '../../protocol/adapter';
import type { Run } from '../debug/run';
import { isAt } from '../scripts';
import { expressionAt } from './expressions';

/** Leaves out any whose variable an edit has moved since the run began. */
export function verdictsIn(run: Run | undefined, document: TextDocument): InlineVerdict[] {
  return (run?.verdicts ?? []).filter(
    ({ path, line, column, variable }) =>
      isAt(document, path) &&
      line <= document.lineCount &&
      document.lineAt(line - 1).text.startsWith(variable, column - 1),
  );
}

/** The verdict of the variable whose name is at `position`. */
export function verdictAt(run: Run, document: TextDocument, position: Position): InlineVerdict | undefined {
  const name = expressionAt(document.lineAt(position).text, position.character)?.text;
  const line = position.line + 1;
  const extent = ({ scope }: InlineVerdict): number => scope.lastLine - scope.firstLine;
  return verdictsIn(run, document)
    .filter(({ variable, scope }) => variable === name && scope.firstLine <= line && line <= scope.lastLine)
    .sort((a, b) => extent(a) - extent(b))[0];
}

/** The verdicts labelled on a line, when `position` is at its end: the editor places a label's pixels there. */
export function labelsAt(run: Run, document: TextDocument, position: Position): InlineVerdict[] {
  if (position.character < document.lineAt(position).text.length) return [];
  return verdictsIn(run, document).filter(({ line }) => line === position.line + 1);
}
