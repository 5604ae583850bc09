import { type Instruction, Op } from '../../language/bytecode';

/** Instructions from `start` up to `end`. A jump to a loop's start continues it; one to a block's end leaves it. */
interface Nest {
  readonly loop: boolean;
  start: number;
  readonly end: number;
}

/** Recovers the loops and blocks of a stretch of code from its jumps, outermost first among those that start together. */
export function findNests(code: readonly Instruction[], start: number, end: number): Nest[] {
  const blocks = new Map<number, Nest>();
  const nests: Nest[] = [];
  for (let pc = start; pc < end; pc++) {
    const { op, imm } = code[pc];
    if (op === Op.Loop) {
      nests.push({ loop: true, start: imm, end: pc + 1 });
    } else if ((op === Op.Jump || op === Op.JumpUnless) && !blocks.has(imm)) {
      blocks.set(imm, { loop: false, start: pc, end: imm });
      nests.push(blocks.get(imm)!);
    }
  }

  // A block may start earlier than its first jump, so widen each until it holds whatever it overlaps.
  nests.sort((a, b) => a.end - b.end || Number(b.loop) - Number(a.loop));
  const outermost: Nest[] = [];
  for (const nest of nests) {
    while (outermost.length > 0 && outermost.at(-1)!.end > nest.start) {
      nest.start = Math.min(nest.start, outermost.pop()!.start);
    }
    outermost.push(nest);
  }
  return nests.reverse().sort((a, b) => a.start - b.start);
}
