// "Break When…": a picker that adds a function breakpoint on an object, a cell or a block.
import { type Disposable, type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import type { BreakChoice, ConditionCheck } from '../../protocol/things';
import type { HeapFocus } from '../heap-focus';
import { registerHandlers } from '../register';
import { cellOf, type Subject } from '../subject';
import { addBreakpoint } from './condition-box';
import { requirePausedRun, type Run } from './run';

const TITLE = 'Break When';

export function registerThingBreakpoints(focus: HeapFocus): Disposable {
  return registerHandlers({ breakWhen: (subject: Subject) => breakWhen(requirePausedRun(focus), subject) });
}

async function breakWhen(run: Run, subject: Subject): Promise<void> {
  const selection = await cellOf(subject, run, `${TITLE}…`, run.shown.selection);
  if (!selection) return;
  const { choices } = await run.request('breakChoices', selection);
  const rows = choices.flatMap((choice, index): (QuickPickItem & { choice?: BreakChoice })[] => [
    ...(choice.thing === choices[index - 1]?.thing ? [] : [{ label: '', kind: QuickPickItemKind.Separator }]),
    { label: choice.label, description: choice.note, choice },
  ]);
  const picked = await window.showQuickPick(rows, { title: `${TITLE}…`, placeHolder: 'What to wait for' });
  if (!picked?.choice) return;
  const { name, label } = picked.choice;
  const check = (text: string): Promise<ConditionCheck> => run.request('checkCondition', { name, text });
  await addBreakpoint({ title: `${TITLE} ${label}`, name, isCertain: true, check });
}
