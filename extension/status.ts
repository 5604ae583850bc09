// The status bar's word on the collector: where a run stands or, between runs, what the script in view will run on.
import { Disposable, StatusBarAlignment, window, workspace } from 'vscode';
import { chosenCollectors } from './debug/launch';
import type { Run } from './debug/run';
import { collectorOf, liveRun, switchCollector } from './debug/switch-collector';
import type { HeapFocus } from './heap-focus';
import { collectorsFor } from './language-client';
import { collectorLabel } from './own/files';
import { registerHandlers } from './register';
import { scriptInView } from './scripts';

/** A step or a keystroke that is over sooner draws nothing in between. */
const SETTLE_MS = 120;

interface Status {
  readonly text: string;
  readonly tooltip: string;
}

export function registerStatus(focus: HeapFocus): Disposable {
  const item = window.createStatusBarItem('tricolor.collector', StatusBarAlignment.Left, 1);
  item.name = 'Tricolor Collector';
  item.command = 'tricolor.switchCollector';
  let timer: NodeJS.Timeout | undefined;

  const draw = async (): Promise<void> => {
    const due = timer;
    const run = liveRun(focus);
    const status = await (run ? statusOfRun(run) : statusOfScript());
    if (timer !== due) return;
    if (!status) return item.hide();
    Object.assign(item, status).show();
  };
  const redraw = (): void => {
    clearTimeout(timer);
    // A request that crosses with a resume is refused, and the resume redraws.
    timer = setTimeout(() => void draw().catch(() => {}), SETTLE_MS);
  };
  redraw();
  return Disposable.from(
    item,
    new Disposable(() => clearTimeout(timer)),
    focus.onDidChange(redraw),
    window.onDidChangeActiveTextEditor(redraw),
    window.onDidChangeVisibleTextEditors(redraw),
    workspace.onDidOpenTextDocument(redraw),
    workspace.onDidChangeTextDocument(({ document }) => !liveRun(focus) && document === scriptInView() && redraw()),
    registerHandlers({ switchCollector: () => switchCollector(focus).finally(redraw) }),
  );
}

async function statusOfRun(run: Run): Promise<Status> {
  const click = 'Click to restart on another collector.';
  if (!run.isPaused)
    return {
      text: `$(trash) ${[collectorLabel((await collectorOf(run)) ?? ''), 'running'].filter(Boolean).join(' · ')}`,
      tooltip: click,
    };
  const { status, phase, phases } = await run.request('overview', {});
  const summary = phases.find(({ name }) => name === phase)?.summary;
  return { text: `$(trash) ${status}${phase ? ` · ${phase}` : ''}`, tooltip: summary ? `${summary}\n${click}` : click };
}

async function statusOfScript(): Promise<Status | undefined> {
  const script = scriptInView();
  const own = script && (await collectorsFor(script.uri)).own;
  if (!own) return undefined;
  const chosen = chosenCollectors.get(script.fileName) ?? own;
  if (chosen === own) return { text: `$(trash) ${own}`, tooltip: "The script's collector. Click to choose another." };
  return {
    text: `$(trash) ${collectorLabel(chosen)} instead of ${own}`,
    tooltip: `Run, Debug, and F5 without a launch.json use ${chosen} for this script. Click to go back to its own, or to choose another.`,
  };
}
