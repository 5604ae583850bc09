// At a broken invariant, offers the way to its cause: above the script's line, and in the debug toolbar.
import { CodeLens, commands, Disposable, EventEmitter, languages, Range, Uri, window } from 'vscode';
import type { ShownViolation } from '../../protocol/adapter';
import type { HeapFocus } from '../heap-focus';
import { messageOf } from '../message';
import { registerHandlers } from '../register';
import { LANGUAGE_ID } from '../scripts';
import { pausedRun, requirePausedRun, type Run } from './run';

const GO_TO_CAUSE = {
  title: 'Go to the step that caused it',
  command: 'tricolor.goToCause',
  tooltip: 'Replay the run, and stop just after the step that did the damage.',
};

export function registerViolations(focus: HeapFocus): Disposable {
  const changed = new EventEmitter<void>();
  let offered: ShownViolation | undefined;
  let askedAt: string | undefined;

  const offer = (violation?: ShownViolation): void => {
    if (violation === offered) return;
    offered = violation;
    void commands.executeCommand('setContext', 'tricolor.canGoToCause', violation !== undefined);
    changed.fire();
  };
  const refresh = async (): Promise<void> => {
    const run = pausedRun(focus);
    const stop = run?.shown.status === 'paused' ? `${run.shown.id} ${run.shown.revision}` : undefined;
    if (stop === askedAt) return;
    askedAt = stop;
    offer(undefined);
    if (stop === undefined) return;
    const reply = await run!.ask('tricolor/violation', {}).catch(() => undefined);
    if (stop === askedAt && reply?.violation?.hasClues) offer(reply.violation);
  };

  return Disposable.from(
    changed,
    focus.onDidChange(() => void refresh()),
    registerHandlers({ goToCause: () => goToCause(requirePausedRun(focus)) }),
    languages.registerCodeLensProvider(
      { language: LANGUAGE_ID },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses({ uri }) {
          const place = offered?.place;
          if (place === undefined || Uri.file(place.path).fsPath !== uri.fsPath) return [];
          return [new CodeLens(new Range(place.line - 1, 0, place.line - 1, 0), GO_TO_CAUSE)];
        },
      },
    ),
  );
}

async function goToCause(run: Run): Promise<void> {
  try {
    const { sentence, hasMoved } = await run.ask('tricolor/goToCause', {});
    if (!hasMoved) void window.showInformationMessage(sentence);
  } catch (error) {
    if (messageOf(error) !== 'cancelled') throw error;
  }
}
