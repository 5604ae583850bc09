import type { Diagnostic } from './diagnostic';
import { normalize } from './source-text';

const EXCERPT_LENGTH = 100;
const TAB = '    ';
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
const DOUBLE_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{1f300}-\u{1faff}\u{20000}-\u{3fffd}]/u;

/** `path:line:column: severity: message`, then the source line and a caret, with no final line break. */
export function formatDiagnostic(path: string, text: string, diagnostic: Diagnostic): string {
  const { span, severity, message } = diagnostic;
  const line = normalize(text).split('\n', span.line)[span.line - 1] ?? '';
  const start = Math.min(span.column - 1, line.length);
  const end = span.endLine === span.line ? span.endColumn - 1 : line.length;

  const from = characterStart(line, Math.max(0, Math.min(start - EXCERPT_LENGTH / 2, line.length - EXCERPT_LENGTH)));
  const to = characterStart(line, Math.min(line.length, from + EXCERPT_LENGTH));
  const before = (from > 0 ? '...' : '') + printable(line.slice(from, start));
  const rest = printable(line.slice(start, to)) + (to < line.length ? '...' : '');
  const markedWidth = terminalWidth(printable(line.slice(start, Math.min(end, to))));

  return [
    `${path}:${span.line}:${span.column}: ${severity}: ${message}`,
    before + rest,
    ' '.repeat(terminalWidth(before)) + '^'.padEnd(markedWidth, '~'),
  ].join('\n');
}

/** Keeps a cut from falling inside a surrogate pair. */
function characterStart(line: string, index: number): number {
  return /[\udc00-\udfff]/.test(line.charAt(index)) && index > 0 ? index - 1 : index;
}

function printable(text: string): string {
  return text.replaceAll('\t', TAB).replace(/\p{Cc}/gu, ' ');
}

function terminalWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    if (!ZERO_WIDTH.test(character)) width += DOUBLE_WIDTH.test(character) ? 2 : 1;
  }
  return width;
}
