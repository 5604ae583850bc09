import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { DebugProtocol } from '@vscode/debugprotocol';
import * as v from 'valibot';
import type { Span } from '../../core/language/diagnostic';

export const CONVENTIONS = v.object({
  linesStartAt1: v.optional(v.boolean(), true),
  columnsStartAt1: v.optional(v.boolean(), true),
  pathFormat: v.optional(v.picklist(['path', 'uri']), 'path'),
  supportsProgressReporting: v.optional(v.boolean(), false),
  supportsMemoryEvent: v.optional(v.boolean(), false),
});

/** Translates places to and from the client's conventions. Ours are paths, and lines and columns from 1. */
export class Client {
  private readonly lineShift: number;
  private readonly columnShift: number;

  constructor(readonly conventions: v.InferOutput<typeof CONVENTIONS>) {
    this.lineShift = conventions.linesStartAt1 ? 0 : 1;
    this.columnShift = conventions.columnsStartAt1 ? 0 : 1;
  }

  readLine(line: number): number {
    return line + this.lineShift;
  }

  readColumn(column: number): number {
    return column + this.columnShift;
  }

  readPath(pathOrUri: string): string {
    return /^file:\/\//i.test(pathOrUri) ? fileURLToPath(pathOrUri) : pathOrUri;
  }

  place({ line, column }: Pick<Span, 'line' | 'column'>): { line: number; column: number } {
    return { line: line - this.lineShift, column: column - this.columnShift };
  }

  source(file: string): DebugProtocol.Source {
    return { name: path.basename(file), path: this.conventions.pathFormat === 'uri' ? pathToFileURL(file).href : file };
  }
}
