import type { DebugProtocol } from '@vscode/debugprotocol';
import { collectionName } from '../../../../core/inspect/inspector';
import { Frame } from '../../../../core/machine/frames';
import type { Step } from '../../../../core/machine/steps';
import type { GcThread, ScriptThread, Thread } from '../../../../core/machine/threads';
import { hotspot, WEAK_PHASES } from '../../../../core/weak/phases';
import type { OwnFrame } from '../../../own/call-stacks';
import type { Debugger } from '../debugger';
import { ownFramesOf } from '../own/frames';
import type { Stop } from '../stop';
import type { ListingPlace } from './listings';

/** Even a request for all frames gets no more; `totalFrames` tells the client to ask again. */
export const MAX_FRAMES = 10_000;

const WEAK_LISTING = {
  name: 'weak',
  phases: Object.values(WEAK_PHASES),
  upstream: hotspot('gc/shared/weakProcessorPhases.hpp', 'WeakProcessorPhases'),
};

interface CollectorFrame {
  readonly name: string;
  readonly place?: ListingPlace;
  readonly own?: OwnFrame;
}

export function stackOf(
  state: Debugger,
  thread: Thread,
  first: number,
  levels: number,
): DebugProtocol.StackTraceResponse['body'] {
  const { stop } = state;
  const isInOwnCode = stop.cause.isInOwnCode && stop.cause.thread === thread.id;
  const step = isInOwnCode ? undefined : stepOf(stop, thread);
  const calls = ownFramesOf(stop.machine, thread.id);
  const above: CollectorFrame[] = [
    ...(step ? [{ name: `${step.protocol.name}: ${step.text.trim()}`, place: state.listings.ofStep(step) }] : []),
    ...calls.map((own) => ({ name: own.statement!.name, own })),
    ...(thread.kind === 'gc' ? cycleFrames(state, thread, step !== undefined || calls.length > 0) : []),
  ];
  const totalFrames = above.length + (thread.kind === 'script' ? stop.frameStarts(thread).length : 0);
  const length = Math.max(0, Math.min(levels || MAX_FRAMES, MAX_FRAMES, totalFrames - first));
  const stackFrames = Array.from({ length }, (_, offset) => {
    const depth = first + offset;
    if (depth < above.length) return collectorFrame(state, above[depth], thread);
    return scriptFrame(state, thread as ScriptThread, depth - above.length);
  });
  return { stackFrames, totalFrames };
}

/** The step at which the thread raised the stop's event, or else the one before which it is suspended. */
function stepOf({ cause: { event, step }, machine }: Stop, thread: Thread): Step | undefined {
  if (step !== undefined && machine.scheduler.running === thread) return step;
  if (event === undefined || machine.scheduler.running !== thread) return thread.nextStep?.step;
  return 'step' in event ? event.step : undefined;
}

function cycleFrames({ stop, listings }: Debugger, thread: GcThread, isInStep: boolean): CollectorFrame[] {
  const { cycles, definition, scheduler, weak } = stop.machine;
  const { phase } = cycles;
  const hasRaisedEvent = stop.cause.event !== undefined && scheduler.running === thread;
  const isBusy = isInStep || hasRaisedEvent || thread.work.hasWork();
  if (!isBusy) return [{ name: 'idle' }];
  const collection = { name: collectionName(stop.machine), place: listings.ofPhase(definition) };
  if (!cycles.isRunning) {
    if (hasRaisedEvent && stop.cause.event?.kind === 'collection-end') return [collection];
    return [{ name: cycles.isRequested ? `before collection ${cycles.number + 1}` : 'between collections' }];
  }
  const weakPhase = weak.phaseOf(thread);
  return [
    ...(weakPhase ? [{ name: `phase ${weakPhase.name}`, place: listings.ofPhase(WEAK_LISTING, weakPhase) }] : []),
    ...(phase ? [{ name: `phase ${phase.name}`, place: listings.ofPhase(definition, phase) }] : []),
    collection,
  ];
}

function collectorFrame(
  { stop, client }: Debugger,
  { name, place, own }: CollectorFrame,
  thread: Thread,
): DebugProtocol.StackFrame {
  const id = stop.frames.add({ own });
  if (own !== undefined) {
    const { file, line } = own.statement!;
    const presentationHint = thread.kind === 'script' && !stop.cause.isInOwnCode ? 'subtle' : 'normal';
    const column = file.lines[line - 1].search(/\S/) + 1;
    return { id, name, source: client.source(file.path), ...client.place({ line, column }), presentationHint };
  }
  if (place === undefined) return { id, name, line: 0, column: 0, presentationHint: 'label' };
  // VS Code gives the focus to the first frame that is not subtle, so the script stays in view.
  const presentationHint = thread.kind === 'script' ? 'subtle' : 'normal';
  // It shows a failure's widget only in the first frame whose source is not de-emphasized.
  const isPassedOver = thread.kind === 'script' && stop.cause.failure !== undefined;
  const source = isPassedOver ? { ...place.source, presentationHint: 'deemphasize' as const } : place.source;
  return { id, name, source, ...client.place({ line: place.line, column: 1 }), presentationHint };
}

function scriptFrame({ stop, client }: Debugger, thread: ScriptThread, depth: number): DebugProtocol.StackFrame {
  const { program } = stop.machine;
  const frame = new Frame(program, thread, stop.frameStarts(thread)[depth]);
  const { statement, span } = program.code[frame.pc];
  const isAboutToStart = depth === 0 && !thread.progress.announced;
  return {
    id: stop.frames.add({ frame }),
    name: frame.fn.name,
    source: client.source(stop.path),
    ...client.place((isAboutToStart && statement) || span),
  };
}
