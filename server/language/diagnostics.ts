import { type Diagnostic as EditorDiagnostic, DiagnosticSeverity, type Range } from 'vscode-languageserver';
import type { OptionLine } from '../../core/language/bytecode';
import { compile } from '../../core/language/compile';
import type { Diagnostic, Span } from '../../core/language/diagnostic';
import { HANG_LIMIT } from '../../core/options/common';
import { isHarnessOption } from '../../core/options/harness';
import { findOption } from '../../core/options/option';
import { readScriptOptions } from '../../core/options/script-options';
import { FAULT, MACHINE_OPTIONS } from '../../core/options/table';

const SEVERITIES: Readonly<Record<Diagnostic['severity'], DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};

export function diagnose(text: string): EditorDiagnostic[] {
  const { options, diagnostics } = compile(text);
  const lineAt = new Map(options.map((line) => [line.span, line]));
  const ofOptions = readScriptOptions(options).diagnostics.map((each) => allowForOwn(each, lineAt.get(each.span)!));
  return [...ofOptions, ...diagnostics].map(({ severity, message, span }) => ({
    severity: SEVERITIES[severity],
    range: rangeOf(span),
    message,
    source: 'tricolor',
  }));
}

/** Only a launch names a user's collector, and only by running its code can its options and faults be known. */
function allowForOwn(diagnostic: Diagnostic, { name }: OptionLine): Diagnostic {
  if (diagnostic.severity !== 'error' || !mayBeOwn(name)) return diagnostic;
  return {
    ...diagnostic,
    severity: 'warning',
    message: `Only a collector of your own can take this line. For the built-in ones: ${diagnostic.message}`,
  };
}

function mayBeOwn(name: string): boolean {
  const common = findOption([...MACHINE_OPTIONS, HANG_LIMIT], name);
  return common === FAULT || (common === undefined && !isHarnessOption(name));
}

function rangeOf(span: Span): Range {
  return {
    start: { line: span.line - 1, character: span.column - 1 },
    end: { line: span.endLine - 1, character: span.endColumn - 1 },
  };
}
