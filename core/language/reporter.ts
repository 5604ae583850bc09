import type { Diagnostic, Span } from './diagnostic';
import { MAX_ERRORS, MAX_WARNINGS } from './limits';

/** Collects the diagnostics of one script. */
export class Reporter {
  private readonly diagnostics: Diagnostic[] = [];
  private errorCount = 0;
  private warningCount = 0;

  get hasErrors(): boolean {
    return this.errorCount > 0;
  }

  get isFull(): boolean {
    return this.errorCount > MAX_ERRORS;
  }

  error(span: Span, message: string): void {
    if (this.isFull) return;
    this.errorCount++;
    this.diagnostics.push(
      this.isFull
        ? { severity: 'note', message: `There are more errors; only ${MAX_ERRORS} are shown.`, span }
        : { severity: 'error', message, span },
    );
  }

  warning(span: Span, message: string): void {
    if (++this.warningCount <= MAX_WARNINGS) this.diagnostics.push({ severity: 'warning', message, span });
    else if (this.warningCount === MAX_WARNINGS + 1)
      this.diagnostics.push({
        severity: 'note',
        message: `There are more warnings; only ${MAX_WARNINGS} are shown.`,
        span,
      });
  }

  inTextOrder(): Diagnostic[] {
    return this.diagnostics.toSorted((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
  }
}
