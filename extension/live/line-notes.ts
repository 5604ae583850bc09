import { type Disposable, MarkdownString, Range, ThemeColor, window } from 'vscode';
import { isAt } from '../scripts';

export interface LineNote {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  readonly text: string;
  readonly hover?: string;
}

/** Text at the ends of lines. */
export class LineNotes implements Disposable {
  private notes: readonly LineNote[] = [];
  private readonly type;
  private readonly following = window.onDidChangeVisibleTextEditors(() => this.show(this.notes));

  constructor(color: string) {
    const after = { margin: '0 0 0 1.5ch', fontStyle: 'italic', color: new ThemeColor(color) };
    this.type = window.createTextEditorDecorationType({ after });
  }

  show(notes: readonly LineNote[]): void {
    if (notes.length + this.notes.length === 0) return;
    this.notes = notes;
    for (const editor of window.visibleTextEditors) {
      const { document } = editor;
      const here = notes.filter(({ path, line }) => isAt(document, path) && line <= document.lineCount);
      editor.setDecorations(
        this.type,
        here.map(({ line, text, hover }) => {
          const { end } = document.lineAt(line - 1).range;
          const hoverMessage = hover === undefined ? undefined : new MarkdownString().appendText(hover);
          return { range: new Range(end, end), hoverMessage, renderOptions: { after: { contentText: text } } };
        }),
      );
    }
  }

  dispose(): void {
    this.following.dispose();
    this.type.dispose();
  }
}
