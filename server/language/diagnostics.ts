import { type Diagnostic as EditorDiagnostic, DiagnosticSeverity, type Range } from 'vscode-languageserver';
import { compile } from '../../core/language/compile';
import type { Diagnostic, Span } from '../../core/language/diagnostic';
import { readScriptOptions } from '../../core/options/script-options';

const SEVERITIES: Readonly<Record<Diagnostic['severity'], DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};

export function diagnose(text: string): EditorDiagnostic[] {
  const { options, diagnostics } = compile(text);
  return [...readScriptOptions(options).diagnostics, ...diagnostics].map(({ severity, message, span }) => ({
    severity: SEVERITIES[severity],
    range: rangeOf(span),
    message,
    source: 'tricolor',
  }));
}

function rangeOf(span: Span): Range {
  return {
    start: { line: span.line - 1, character: span.column - 1 },
    end: { line: span.endLine - 1, character: span.endColumn - 1 },
  };
}
