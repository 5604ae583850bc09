import type { PathLink, SourcePlace } from '../../protocol/heap';
import { hex } from '../heap/address';
import type { Program } from '../language/bytecode';
import type { Span } from '../language/diagnostic';
import type { Machine } from '../machine/machine';
import type { Root } from '../machine/roots';
import { ObjectInfo } from './object-info';
import type { Path } from './origins';

/** A long path keeps this many links at each end. */
const PATH_ENDS = 6;

export function pathLinks(machine: Machine, scriptPath: string, { root, origin, objects, slotInto }: Path): PathLink[] {
  const objectAt = (index: number): ObjectInfo => ObjectInfo.at(machine, objects[index])!;
  const link = (index: number): PathLink => {
    const target = { cell: hex(objects[index]), object: objectAt(index).label };
    if (index > 0) return { ...target, via: `.${objectAt(index - 1).reference(slotInto(index)).name}` };
    const span = root && spanOf(machine.program, root);
    return { ...target, via: origin, place: span && placeOf(scriptPath, span) };
  };
  const skipped = objects.length - 2 * PATH_ENDS;
  if (skipped < 2) return Array.from(objects, (_, index) => link(index));
  const ends = Array.from({ length: 2 * PATH_ENDS }, (_, index) => link(index < PATH_ENDS ? index : index + skipped));
  return ends.with(PATH_ENDS, { ...ends[PATH_ENDS], skipped });
}

export function placeOf(path: string, { line, column }: Span): SourcePlace {
  return { path, line, column };
}

function spanOf(program: Program, { frame, slot, isQueued }: Root): Span | undefined {
  if (isQueued) return undefined;
  return frame === undefined ? program.globals[slot].span : (frame.fn.variables[slot] ?? program.code[frame.pc]).span;
}
