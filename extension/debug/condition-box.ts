// Asks for a breakpoint's condition, with completions and a check at each keystroke, and then sets the breakpoint.
import { debug, FunctionBreakpoint, type QuickPickItem, QuickPickItemKind, ThemeIcon, window } from 'vscode';
import type { Completion, ConditionCheck } from '../../protocol/things';
import { asNotice } from '../message';

const CONFIRMATION_MS = 5000;
const ICONS: Readonly<Record<Completion['kind'], string>> = {
  variable: 'symbol-variable',
  field: 'symbol-field',
  value: 'symbol-string',
  keyword: 'symbol-keyword',
};
const UNCHECKED: ConditionCheck = { completions: { start: 0, items: [] } };

interface Question {
  readonly title: string;
  /** Of the function breakpoint. */
  readonly name: string;
  /** Set if the check knows the very run that the breakpoint is for, so that what it refuses could never work. */
  readonly isCertain: boolean;
  check(text: string): Promise<ConditionCheck>;
}

interface Row extends QuickPickItem {
  /** The box's text once this row is taken. The row that sets the breakpoint has none. */
  readonly completed?: string;
}

export async function addBreakpoint(question: Question): Promise<void> {
  const { name } = question;
  // A name has one function breakpoint, so the new one replaces the old.
  const old = debug.breakpoints.filter((each) => each instanceof FunctionBreakpoint && each.functionName === name);
  const condition = await askCondition(question, old[0]?.condition ?? '');
  if (condition === undefined) return;
  debug.removeBreakpoints(old);
  debug.addBreakpoints([new FunctionBreakpoint(name, true, condition.trim() || undefined, old[0]?.hitCondition)]);
  // In the Breakpoints view it comes after every filter, which is often out of sight.
  window.setStatusBarMessage(`Added the breakpoint ${name}`, CONFIRMATION_MS);
}

/** An input box has no list, so this is a picker whose rows follow its text. */
function askCondition({ title, isCertain, check }: Question, initial: string): Promise<string | undefined> {
  const box = window.createQuickPick<Row>();
  Object.assign(box, { title, value: initial, placeholder: 'A condition, or nothing to stop every time' });
  let shownFor: string | undefined;

  const refresh = async (): Promise<ConditionCheck> => {
    const text = box.value;
    const checked = await check(text).catch(() => UNCHECKED);
    if (box.value !== text) return checked;
    const { problem } = checked;
    const completions = completionRows(text, checked);
    const accept = problem && isCertain ? [] : [acceptRow(text, checked)];
    box.prompt = problem ? describeProblem(text, problem) : ' ';
    box.items = [
      ...accept,
      ...(completions.length > 0 ? [{ label: 'insert', kind: QuickPickItemKind.Separator }] : []),
      ...completions,
    ];
    box.activeItems = (problem ? [...completions, ...accept] : accept).slice(0, 1);
    shownFor = text;
    return checked;
  };

  return new Promise<string | undefined>((resolve) => {
    box.onDidChangeValue(refresh);
    box.onDidHide(() => resolve(undefined));
    box.onDidAccept(async () => {
      const text = box.value;
      // Enter may come before the rows for what has been typed.
      const row = shownFor === text ? (box.selectedItems[0] ?? box.activeItems[0]) : undefined;
      if (row?.completed !== undefined) {
        box.value = row.completed;
        await refresh();
      } else if (row !== undefined || !(await refresh()).problem) resolve(text);
    });
    box.show();
    void refresh();
  }).finally(() => box.dispose());
}

function acceptRow(text: string, { problem }: ConditionCheck): Row {
  const iconPath = new ThemeIcon(problem ? 'warning' : 'check');
  if (problem)
    return { label: 'Set it anyway', description: 'for another script or collector', iconPath, alwaysShow: true };
  return { label: text.trim() ? 'Stop when this holds' : 'Stop every time', iconPath, alwaysShow: true };
}

function completionRows(text: string, { completions: { start, items } }: ConditionCheck): Row[] {
  return items
    .map((item) => ({
      label: item.text,
      description: item.detail,
      iconPath: new ThemeIcon(ICONS[item.kind]),
      alwaysShow: true,
      completed: text.slice(0, start) + item.text,
    }))
    .filter(({ completed }) => completed !== text);
}

/** A picker cannot underline its text, so the wrong part is marked in a copy. */
function describeProblem(text: string, { message, start, end }: NonNullable<ConditionCheck['problem']>): string {
  const marked = `${text.slice(0, start)}▸${text.slice(start, end)}◂${text.slice(end)}`;
  // A prompt would turn `[a](b)` into a link.
  return asNotice(`${marked} — ${message}`);
}
