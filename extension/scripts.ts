// The user's scripts, as the editor holds them.
import {
  commands,
  Range,
  TabInputText,
  TabInputWebview,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextDocument,
} from 'vscode';
import type { SourcePlace } from '../protocol/heap';

export const LANGUAGE_ID = 'tricolor';

/** The script in the active editor or, when a panel has the focus, one that is in view. */
export function scriptInView(): TextDocument | undefined {
  return [window.activeTextEditor, ...window.visibleTextEditors]
    .map((editor) => editor?.document)
    .find((document) => document?.languageId === LANGUAGE_ID);
}

export function isAt(document: TextDocument, path: string): boolean {
  // Through Uri, which settles the case of a drive letter.
  return document.uri.scheme === 'file' && document.uri.fsPath === Uri.file(path).fsPath;
}

/** Where a stop will show the script: where it is in sight, else where it has a tab, else in the first column. */
export function columnOf(path: string): ViewColumn {
  const { fsPath } = Uri.file(path);
  const tabs = window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof TabInputText && input.uri.fsPath === fsPath);
  return (tabs.find(({ isActive }) => isActive) ?? tabs.at(0))?.group.viewColumn ?? ViewColumn.One;
}

export async function reveal({ path, line, column }: SourcePlace): Promise<void> {
  const document = await workspace.openTextDocument(Uri.file(path));
  const shown = window.visibleTextEditors.find((editor) => editor.document === document);
  await window.showTextDocument(document, {
    viewColumn: shown?.viewColumn ?? ViewColumn.One,
    selection: new Range(line - 1, column - 1, line - 1, column - 1),
  });
}

export async function showInFirstColumn(path: string, { preserveFocus = false } = {}): Promise<void> {
  // In an empty window a panel opens in the first column, where the script would cover it and the map the script.
  const first = window.tabGroups.all.find(({ viewColumn }) => viewColumn === ViewColumn.One);
  if (first?.activeTab?.input instanceof TabInputWebview) {
    await commands.executeCommand('workbench.action.focusFirstEditorGroup');
    await commands.executeCommand('workbench.action.newGroupLeft');
  }
  await window.showTextDocument(Uri.file(path), { viewColumn: ViewColumn.One, preview: false, preserveFocus });
}
