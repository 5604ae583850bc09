import type { Position, Range } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { endOf } from '../../core/language/outline/declarations';
import { Outline } from '../../core/language/outline/outline';
import { normalize } from '../../core/language/source-text';
import type { Token } from '../../core/language/syntax/tokens';

/** A client that sends a byte-order mark counts it as a column, so it is blanked and not dropped. */
export function textOf(document: TextDocument): string {
  return normalize(document.getText().replace(/^\uFEFF/, ' '));
}

/** One version of an open document. Offsets are into its normalized text, whose lines and columns are the client's. */
export class Script {
  readonly uri: string;
  readonly version: number;
  readonly outline: Outline;
  private readonly lines: TextDocument;

  constructor(document: TextDocument) {
    this.uri = document.uri;
    this.version = document.version;
    this.outline = new Outline(textOf(document));
    this.lines = TextDocument.create(document.uri, document.languageId, document.version, this.outline.text);
  }

  offsetAt(position: Position): number {
    return this.lines.offsetAt(position);
  }

  range(start: number, end: number): Range {
    return { start: this.lines.positionAt(start), end: this.lines.positionAt(end) };
  }

  rangeOf(first: Token, last = first): Range {
    return this.range(first.startOffset, endOf(last));
  }
}
