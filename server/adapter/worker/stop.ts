import type { DebugProtocol } from '@vscode/debugprotocol';
import { Inspector } from '../../../core/inspect/inspector';
import type { ObjectInfo } from '../../../core/inspect/object-info';
import { eventName } from '../../../core/machine/events';
import { type Frame, FRAME_CALLER, NO_CALLER, topFrame } from '../../../core/machine/frames';
import type { Machine } from '../../../core/machine/machine';
import type { Root } from '../../../core/machine/roots';
import type { ScriptThread } from '../../../core/machine/threads';
import { compileQuery, type Names } from '../../../core/query/compile';
import { type FieldName, fieldsOf, RUN_FIELDS, type Subject } from '../../../core/query/event-fields';
import { namesInFrame } from '../../../core/query/names';
import type { QueryValue } from '../../../core/query/values';
import type { Moment } from '../../../protocol/time';
import type { OwnFrame } from '../../own/call-stacks';
import { VIOLATION } from '../capabilities';
import { type Cause, scriptThreadFor } from './causes';
import { Handles } from './handles';

/** Something that expands in the Variables view. Its children are made only when asked for. */
export interface Container {
  /** Set if its children are slots in memory. */
  readonly owner?: ObjectInfo | 'globals';
  named?(): DebugProtocol.Variable[];
  readonly indexed?: { readonly count: number; at(index: number): DebugProtocol.Variable };
}

/** One pause of the machine, with all that is true only until it resumes. */
export class Stop {
  readonly inspector: Inspector;
  /** A collector's frame has no Frame, but a call in a user's own source has `own`. */
  readonly frames: Handles<{ readonly frame?: Frame; readonly own?: OwnFrame }>;
  readonly containers: Handles<Container>;
  /** What the stop is about, and the names by which expressions can read that. */
  readonly subject: Subject;
  readonly fields: readonly FieldName[];
  /** What the client must be told once the machine has moved on and stopped again, each under a name of its own. */
  readonly atNextStop = new Map<string, () => void>();
  /** A token that successive stops share for as long as the run only goes forwards. */
  readonly stretch: object;
  private readonly starts = new Map<ScriptThread, number[]>();
  private gatheredRoots: Root[] | undefined = undefined;

  constructor(
    readonly machine: Machine,
    readonly path: string,
    readonly cause: Cause,
    readonly moment: Moment,
    before: Stop | undefined,
    /** Whether this is later in the same run than `before`. Only then is a difference between them a change. */
    isOnward: boolean,
  ) {
    const { event, failure, report } = cause;
    before?.atNextStop.forEach((tell) => tell());
    this.inspector = new Inspector(machine, path, isOnward ? before?.inspector.shown : undefined);
    this.stretch = isOnward && before ? before.stretch : {};
    this.frames = new Handles('frame', before?.frames);
    this.containers = new Handles('variables reference', before?.containers);
    this.subject = report?.subject ?? event ?? failure ?? { kind: 'statement' };
    if (report) this.fields = report.fields;
    else if (event) this.fields = fieldsOf(eventName(event));
    else this.fields = failure?.cell === undefined ? RUN_FIELDS : fieldsOf(VIOLATION);
  }

  get roots(): Root[] {
    return (this.gatheredRoots ??= this.machine.roots());
  }

  /** Innermost first. A stack may be too deep to make a Frame of each. */
  frameStarts(thread: ScriptThread): number[] {
    let starts = this.starts.get(thread);
    if (starts === undefined) {
      const { items } = thread.stack;
      this.starts.set(thread, (starts = []));
      for (let start = thread.state.frame; start !== NO_CALLER; start = items[start + FRAME_CALLER]) starts.push(start);
    }
    return starts;
  }

  /** For no frame, or a collector's, the script's innermost frame stands in. */
  scriptFrame(frameId?: number): Frame {
    const chosen = frameId === undefined ? undefined : this.frames.get(frameId).frame;
    return chosen ?? topFrame(this.machine.program, scriptThreadFor(this.machine, this.cause.thread));
  }

  namesIn(frame: Frame): Names<Frame> {
    return namesInFrame(this.machine, frame.pc, this.fields, this.subject);
  }

  evaluate(text: string, frame: Frame): QueryValue {
    return compileQuery(text, this.machine, this.namesIn(frame)).read(frame);
  }
}
