// Which statement changed an object's reachability, from the states just before and just after.
import { NULL } from '../heap/address';
import { type Link, WEAK_LOADS } from '../history/reach-watch';
import { ObjectInfo } from '../inspect/object-info';
import { type Instruction, Op, type Program } from '../language/bytecode';
import type { Span } from '../language/diagnostic';
import { type Frame, topFrame } from '../machine/frames';
import type { Machine } from '../machine/machine';
import type { Root } from '../machine/roots';
import { FINALIZER_THREAD, type ScriptThread } from '../machine/threads';
import type { Wording } from './entries';

/** Several frames can return with no statement between, though seldom this many. */
const FRAMES_KEPT = 16;

/** Innermost first. They keep their pcs when the thread moves on. */
export function topFrames(program: Program, thread: ScriptThread): Frame[] {
  const frames = [topFrame(program, thread)];
  for (let frame = frames[0].caller; frame && frames.length < FRAMES_KEPT; frame = frame.caller) frames.push(frame);
  return frames;
}

/** The pc at which the instruction's statement starts. */
export function statementStart({ code, functions }: Program, pc: number): number {
  let start = pc;
  while (start > functions[code[pc].owner].entry && code[start].statement === undefined) start--;
  return start;
}

/** `before` is the running thread's frames at the point before; it is empty for a thread of the collector. */
export function describeLoss(machine: Machine, broken: Link, id: number, before: readonly Frame[]): Wording {
  const wording = { kind: 'unreachable', title: 'Made unreachable' } as const;
  if (broken.address === NULL) {
    const victim = broken.id === id ? 'it' : `#${broken.id}, on the way to it,`;
    return { ...wording, text: `by a fault of the collector, which freed ${victim} while it was reachable` };
  }
  const way = broken.id === id ? '' : ` by way of ${labelOf(machine, broken)}`;
  const lost = (text: string, span?: Span): Wording => ({ ...wording, text: `${text} had held it${way}`, span });
  const { program } = machine;
  const { root, holder, slot } = broken;
  if (root === undefined) {
    const owner = ObjectInfo.at(machine, holder!.address);
    const name = owner ? `${owner.label}.${owner.reference(slot).name}` : `a slot of #${holder!.id}`;
    const stores = ({ op, builtin }: Instruction): boolean =>
      op === Op.StoreReference || builtin === 'cas' || builtin === 'rawStore';
    if (before.length === 0) return lost(`by the collector's write to ${name}, which`);
    return lost(`by a store to ${name}, which`, spanOf(program, doing(program, before, stores)));
  }
  if (root.frame === undefined) {
    const frame = doing(program, before, ({ op, imm }) => op === Op.StoreGlobal && imm === root.slot);
    return lost(`by a store to the global ${program.globals[root.slot].name}, which`, spanOf(program, frame));
  }
  const [text, frame] = describeFrameLoss(machine, root, before);
  return lost(text, spanOf(program, frame));
}

/** The text lacks its last words, `had held it`. */
function describeFrameLoss(machine: Machine, root: Root, before: readonly Frame[]): [string, Frame | undefined] {
  const { thread, start, fn } = root.frame!;
  const variable = fn.variables[root.slot]?.name;
  const holder = variable === undefined ? 'where a temporary' : `whose variable ${variable}`;
  const then = before.find((frame) => frame.start === start) ?? before.at(-1);
  const hasEnded = !machine.scheduler.scriptThreads.members.includes(thread);
  if (hasEnded && start === 0 && thread.id !== FINALIZER_THREAD)
    return [`by the end of a thread in ${fn.name}(), ${holder}`, then];
  let now: Frame | undefined = hasEnded ? undefined : topFrame(machine.program, thread);
  while (now && now.start > start) now = now.caller;
  // A frame at its entry is a new one, in the place of the old.
  const hasReturned = now?.start !== start || now.fn !== fn || (now.pc === fn.entry && leaves(machine.program, then));
  if (hasReturned) return [`by the return from ${fn.name}(), ${holder}`, then];
  if (variable === undefined) return [`by the end of a statement in ${fn.name}(), ${holder}`, then];
  return [`by a store to ${variable} in ${fn.name}(), which`, then];
}

/** `link` is the object's own, now that it is reachable again. */
export function describeReturn(machine: Machine, link: Link, before: readonly Frame[]): Wording {
  const { program } = machine;
  const returned = (text: string, frame?: Frame): Wording => ({
    kind: 'resurrected',
    title: 'Resurrected',
    text,
    span: spanOf(program, frame),
  });
  if (before.length === 0) {
    let first = link;
    while (first.holder !== undefined) first = first.holder;
    return returned(`for ${first === link ? 'its finalizer' : `the finalizer of ${labelOf(machine, first)}`}`);
  }
  const isWeakLoad = ({ builtin }: Instruction): boolean => WEAK_LOADS.includes(builtin!);
  const frame = doing(program, before, isWeakLoad)!;
  const load = restOfStatement(program, frame.pc).find(isWeakLoad);
  return returned(load ? `by ${load.builtin}()` : 'by a load that had begun while it was reachable', frame);
}

function labelOf(machine: Machine, { id, address }: Link): string {
  return ObjectInfo.at(machine, address)?.label ?? `#${id}`;
}

/** The innermost frame whose statement had such an instruction still to run; failing that, the innermost. */
function doing(program: Program, frames: readonly Frame[], matches: (each: Instruction) => boolean): Frame | undefined {
  return frames.find(({ pc }) => restOfStatement(program, pc).some(matches)) ?? frames[0];
}

/** Whether the frame cannot have come back to its entry by a loop. */
function leaves(program: Program, frame: Frame | undefined): boolean {
  return frame !== undefined && !restOfStatement(program, frame.pc).some(({ op }) => op === Op.Loop);
}

function restOfStatement({ code, functions }: Program, pc: number): Instruction[] {
  let end = pc + 1;
  while (end < functions[code[pc].owner].end && code[end].statement === undefined) end++;
  return code.slice(pc, end);
}

function spanOf(program: Program, frame: Frame | undefined): Span | undefined {
  return frame && (program.code[statementStart(program, frame.pc)].statement ?? program.code[frame.pc].span);
}
