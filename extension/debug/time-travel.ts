// The commands that move a run in ways that the debug toolbar cannot.
import { debug, type Disposable, window } from 'vscode';
import type { CustomRequests } from '../../protocol/adapter';
import { formatCount } from '../../protocol/format';
import type { HeapFocus } from '../heap-focus';
import { registerHandlers } from '../register';
import { isSavedMoment, restartWith } from './restart';
import { requirePausedRun, type Run } from './run';
import { runOf } from './runs';

/** What the Call Stack view passes for a thread: its id is `thread:SESSION:NUMBER`. */
type CallStackItem = { sessionId?: string; threadId?: string } | undefined;

export function registerTimeTravel(focus: HeapFocus): Disposable {
  const step = (args: CustomRequests['tricolor/step']['args']) => (): Promise<unknown> =>
    requirePausedRun(focus).ask('tricolor/step', args);
  return registerHandlers({
    stepToPhase: step({ to: 'phase' }),
    stepToEvent: step({ to: 'event' }),
    stepToCollection: step({ to: 'collection' }),
    stepBackToPhase: step({ to: 'phase', back: true }),
    stepBackToEvent: step({ to: 'event', back: true }),
    stepBackToCollection: step({ to: 'collection', back: true }),
    jumpToClock: () => jumpToClock(requirePausedRun(focus)),
    stepThread: (...items: never[]) => stepThread(focus, items),
  });
}

async function jumpToClock(run: Run): Promise<void> {
  const { moment, furthest } = await run.request('position', {});
  const digits = (text: string): string => text.replace(/[\s,_]/g, '');
  const text = await window.showInputBox({
    title: 'Jump to Clock Value',
    value: `${moment.clock}`,
    prompt: `The run has been as far as ${formatCount(furthest)}. A later value runs it on, past any breakpoint.`,
    validateInput: (typed) => (/^\d{1,15}$/.test(digits(typed)) ? undefined : 'Type a whole number.'),
  });
  if (text !== undefined) await run.request('jump', { clock: Number(digits(text)) });
}

async function stepThread(focus: HeapFocus, items: readonly CallStackItem[]): Promise<void> {
  // A thread's menu can be opened without giving its run the focus.
  const run = runOf(items.find((item) => item?.threadId)?.sessionId) ?? requirePausedRun(focus);
  if (!(await run.request('position', {})).isAtomic) return offerAtomicGrain(run);
  const clicked = items.map((item) => item?.threadId?.split(':').at(-1)).find(Boolean);
  const threadId = clicked === undefined ? debug.activeStackItem?.threadId : Number(clicked);
  if (threadId === undefined) throw new Error('Pick a thread in the Call Stack view first.');
  await run.ask('tricolor/stepThread', { threadId });
}

async function offerAtomicGrain(run: Run): Promise<void> {
  const reason = 'This run switches threads only between packets of work, so it has no single steps to take.';
  if (isSavedMoment(run.session.configuration.program))
    throw new Error(`${reason} A saved moment keeps its grain: debug its script instead.`);
  if (await window.showInformationMessage(reason, 'Restart at Atomic Grain')) await restartWith(run, 'grain', 'atomic');
}
