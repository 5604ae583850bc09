// Which cell a command is about.
import { window } from 'vscode';
import type { CellVariable } from '../protocol/adapter';
import type { Selection } from '../protocol/webview';
import type { Run } from './debug/run';
import { expressionAt } from './inline/expressions';
import { verdictAt } from './inline/variables';

/** The Variables view passes a variable, and a panel or a hover's link a selection; other callers mean the editor's cursor. */
export type Subject = { variable?: Partial<CellVariable>; selection?: Selection } | undefined;

/** If the cursor is on no object, it is `otherwise`; without that, a box asks, and `title` heads it. */
export async function cellOf(
  subject: Subject,
  run: Run,
  title: string,
  otherwise?: Selection,
): Promise<Selection | undefined> {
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
  if (otherwise) return text ? run.request('find', { text }).catch(() => otherwise) : otherwise;
  text ??= await window.showInputBox({ title, prompt: 'An expression, an #id or an address' });
  return text ? run.request('find', { text }) : undefined;
}

export function selectedText(): string | undefined {
  const editor = window.activeTextEditor;
  return editor?.document.getText(editor.selection) || undefined;
}
