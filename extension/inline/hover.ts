// While paused, VS Code shows the debugger's hover wherever there is an expression to evaluate, and falls back on the
// language's only where there is none. So a variable with a verdict is declared to be no expression.
import { Disposable, EvaluatableExpression, Hover, languages, MarkdownString, Range } from 'vscode';
import type { Position, TextDocument } from 'vscode';
import type { InlineVerdict } from '../../protocol/adapter';
import { pausedRun, type Run } from '../debug/run';
import type { HeapFocus } from '../heap-focus';
import { LANGUAGE_ID } from '../scripts';
import { termInComment } from './comment-terms';
import { definitionOf, explanation, EXPLANATION_COMMANDS, obituary, termsOf } from './explanation';
import { expressionAt } from './expressions';
import { labelsAt, verdictAt } from './variables';

const CLEARED = '**Cleared:** it has lost its referent. This is about the reference object itself:';

export function registerHovers(focus: HeapFocus): Disposable {
  return Disposable.from(
    languages.registerEvaluatableExpressionProvider(LANGUAGE_ID, {
      provideEvaluatableExpression(document, position) {
        const run = pausedRun(focus);
        if (run && verdictsUnder(run, document, position).length > 0) return undefined;
        const { text } = document.lineAt(position);
        const span = expressionAt(text, position.character);
        // A call has no value to show, and the language server has its signature.
        if (!span || /^\s*\(/.test(text.slice(span.end))) return undefined;
        return new EvaluatableExpression(new Range(position.line, span.start, position.line, span.end));
      },
    }),
    languages.registerHoverProvider(LANGUAGE_ID, {
      async provideHover(document, position) {
        const run = pausedRun(focus);
        if (!run) return undefined;
        const parts = await Promise.all(verdictsUnder(run, document, position).map((verdict) => explain(run, verdict)));
        return parts.length > 0 ? new Hover(parts.flat()) : undefined;
      },
    }),
    languages.registerHoverProvider(LANGUAGE_ID, {
      provideHover(document, position) {
        const found = termInComment(document.getText(), document.offsetAt(position));
        if (!found) return undefined;
        const range = new Range(document.positionAt(found.start), document.positionAt(found.end));
        return new Hover(new MarkdownString(definitionOf(found.term)), range);
      },
    }),
  );
}

function verdictsUnder(run: Run, document: TextDocument, position: Position): InlineVerdict[] {
  const named = verdictAt(run, document, position);
  return named ? [named] : labelsAt(run, document, position);
}

async function explain(run: Run, verdict: InlineVerdict): Promise<MarkdownString[]> {
  const { variable, cell, object, freed, cleared } = verdict;
  const liveness = freed ? undefined : await run.request('verdict', { cell });
  const text = liveness ? explanation(variable, liveness) : obituary(variable, object);
  const markdown = new MarkdownString(cleared ? `${CLEARED}\n\n${text}` : text);
  markdown.isTrusted = { enabledCommands: EXPLANATION_COMMANDS };
  return liveness ? [markdown, new MarkdownString(termsOf(liveness))] : [markdown];
}
