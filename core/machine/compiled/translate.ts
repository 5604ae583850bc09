// Bytecode to JavaScript. Slots become variables, and only the usual case of each instruction is written out.
// Anything else leaves: the function writes its live slots to its frame, and so does each caller on the way back
// to the interpreter, which then runs that one instruction.
// Invariant: only numbers from the program reach the generated text, never a name or a string of the script.
import type { ObjectModel } from '../../heap/object-model';
import { NO_SHAPE, SHAPE_COLUMNS, SHAPE_SHIFT } from '../../heap/shapes';
import { type Instruction, NO_SLOT, Op, type Program, type ScriptFunction, type Slot } from '../../language/bytecode';
import { FRAME_CALLER, frameInts, slotIndex } from '../frames';
import { globalSlot, isPointer } from '../roots';
import { findNests } from './nesting';

/** Larger functions stay interpreted: the host would not optimise them, and their nesting could overflow its parser. */
const MAX_INSTRUCTIONS = 1500;
const MAX_SLOTS = 250;

export interface Context {
  readonly program: Program;
  readonly model: ObjectModel;
  readonly siteShapes: readonly number[];
  /** The pcs at which the interpreter must see the statement. */
  readonly breakpoints: ReadonlySet<number>;
}

const OPERATORS: Partial<Record<Op, (a: string, b: string) => string>> = {
  [Op.Move]: (a) => a,
  [Op.Add]: (a, b) => `(${a} + ${b}) | 0`,
  [Op.Subtract]: (a, b) => `(${a} - ${b}) | 0`,
  [Op.Multiply]: (a, b) => `imul(${a}, ${b})`,
  [Op.Less]: (a, b) => `${a} < ${b} ? 1 : 0`,
  [Op.LessOrEqual]: (a, b) => `${a} <= ${b} ? 1 : 0`,
  [Op.Greater]: (a, b) => `${a} > ${b} ? 1 : 0`,
  [Op.GreaterOrEqual]: (a, b) => `${a} >= ${b} ? 1 : 0`,
  [Op.Equal]: (a, b) => `${a} === ${b} ? 1 : 0`,
  [Op.NotEqual]: (a, b) => `${a} !== ${b} ? 1 : 0`,
  [Op.And]: (a, b) => `${a} !== 0 && ${b} !== 0 ? 1 : 0`,
  [Op.Or]: (a, b) => `${a} !== 0 || ${b} !== 0 ? 1 : 0`,
  [Op.Not]: (a) => `${a} === 0 ? 1 : 0`,
  [Op.Negate]: (a) => `(0 - ${a}) | 0`,
};

/** A variable holds 32 bits, so functions with slots that use all 64 are left out too. */
export function isCompilable({ entry, end, slots }: ScriptFunction): boolean {
  const narrow = slots.every((kind) => kind !== 'dynamic' && kind !== 'interior');
  return narrow && end - entry <= MAX_INSTRUCTIONS && slots.length <= MAX_SLOTS;
}

const register = (slot: Slot): string => `r${slot}`;
const inFrame = (slot: Slot): string => `stack[frame + ${slotIndex(0, slot)}]`;

/** `fN`, which other compiled functions call, and `enterN`, which starts it on a frame that the interpreter pushed. */
export function translateFunction(context: Context, index: number): string {
  const fn = context.program.functions[index];
  const parameters = Array.from({ length: fn.parameterCount }, (_, slot) => slot);
  const locals = [...fn.slots.keys()].slice(fn.parameterCount).map((slot) => `let ${register(slot)} = 0;`);
  return `function f${index}(${['frame', ...parameters.map(register)]}) {
    ${locals.join(' ')}
    ${translateRange(context, fn, fn.entry, fn.end, true)}
  }
  function enter${index}(frame) { return f${index}(${['frame', ...parameters.map(inFrame)]}); }`;
}

/** `loopN` takes over a frame at the top of the loop that ends at pc N, and hands it back when the loop is over. */
export function translateLoop(context: Context, pc: number): string {
  const { imm: start, owner } = context.program.code[pc];
  const fn = context.program.functions[owner];
  const slots = fn.slots.map((_, slot) => `let ${register(slot)} = ${slot < fn.variables.length ? inFrame(slot) : 0};`);
  return `function loop${pc}(frame) {
    ${slots.join(' ')}
    ${translateRange(context, fn, start, pc + 1, false)}
  }`;
}

function translateRange(context: Context, fn: ScriptFunction, start: number, end: number, returns: boolean): string {
  const { code } = context.program;
  const nests = findNests(code, start, end);
  const open: number[] = [];
  const lines: string[] = [];
  for (let pc = start, next = 0; pc < end; pc++) {
    for (; nests[next]?.start === pc; next++) {
      const nest = nests[next];
      lines.push(nest.loop ? `loop${nest.end}: for (;;) {` : `block${nest.end}: {`);
      open.push(nest.end);
    }
    const instruction = code[pc];
    const spills = instruction.temporaries.map((slot) => `${inFrame(slot)} = ${register(slot)};`);
    const leave = `{ pc = ${pc}; ${spills.join(' ')} break leave; }`;
    const staysOut = context.breakpoints.has(pc) || (instruction.op === Op.Return && !returns);
    lines.push(staysOut ? leave : translateInstruction(context, fn, instruction, pc, leave));
    for (; open.at(-1) === pc + 1; open.pop()) lines.push('}');
  }
  return `let pc = ${end}, value = 0;
    leave: {
      ${lines.join('\n')}
    }
    stack[frame] = pc; ${fn.variables.map((_, slot) => `${inFrame(slot)} = ${register(slot)};`).join(' ')}
    if (leftAt < 0) leftAt = frame;
    return 0;`;
}

function translateInstruction(
  { program, model, siteShapes }: Context,
  fn: ScriptFunction,
  instruction: Instruction,
  pc: number,
  leave: string,
): string {
  const { op, imm, args } = instruction;
  const [a, b, c] = [instruction.a, instruction.b, instruction.c].map(register);
  const set = instruction.dst === NO_SLOT ? '' : `${register(instruction.dst)} = `;
  const operator = OPERATORS[op];
  if (operator !== undefined) return `${set}${operator(a, b)};`;

  // Null needs no test of its own: address 0 reads as shape 0, which has no slots.
  const index = instruction.b === NO_SLOT ? `${imm}` : b;
  const row = `value = heap[(${a} + ${model.shapeOffset}) >> 2] >>> ${model.shapeShift ?? 0} << ${SHAPE_SHIFT};`;
  const count = (column: 'references' | 'ints'): string => `shapes[value + ${SHAPE_COLUMNS[column]}]`;
  const check = (column: 'references' | 'ints'): string =>
    `${row} if (!(${index} >= 0 && ${index} < ${count(column)})) ${leave}`;
  const referenceSlot = `(${a} + ${model.headerBytes} + (${index} << 3)) | 0`;
  const intSlot = `heap[((${a} + ${model.headerBytes}) >> 2) + (${count('references')} << 1) + ${index}]`;
  const global = globalSlot(imm);

  switch (op) {
    case Op.Nop:
      return '';
    case Op.Const:
      return `${set}${imm};`;
    case Op.Divide:
    case Op.Remainder:
      return `if (${b} === 0) ${leave} ${set}(${a} ${op === Op.Divide ? '/' : '%'} ${b}) | 0;`;
    case Op.Jump:
      return `break block${imm};`;
    case Op.JumpUnless:
      return `if (${a} === 0) break block${imm};`;
    case Op.Loop:
      return `if (slice.fuel <= 0) ${leave} slice.fuel--; continue loop${pc + 1};`;
    case Op.Call: {
      const callee = program.functions[imm];
      if (!isCompilable(callee)) return leave;
      const size = frameInts(fn);
      return `if (slice.fuel <= 0 || frame + ${size + frameInts(callee)} > limit) ${leave} slice.fuel--;
        value = f${imm}(${[`frame + ${size}`, ...args.map(register)]});
        if (leftAt >= 0) { stack[frame + ${size + FRAME_CALLER}] = frame; ${leave} } ${set}value;`;
    }
    case Op.Return:
      return `return ${instruction.a === NO_SLOT ? 0 : a};`;
    case Op.Allocate: {
      const known = siteShapes[imm] !== NO_SHAPE;
      const shape = known ? `value = ${siteShapes[imm]};` : `if ((value = findShape(${a}, ${b})) === 0) ${leave}`;
      return `${shape} if ((value = allocate(value, ${imm})) === 0) ${leave} ${set}value;`;
    }
    case Op.LoadReference:
      return `${check('references')} if ((value = read(${a}, ${referenceSlot})) < 0) ${leave} ${set}value;`;
    case Op.StoreReference:
      return `${check('references')} if (!write(${a}, ${referenceSlot}, ${c})) ${leave}`;
    case Op.LoadInt:
      return `${check('ints')} ${set}${intSlot};`;
    case Op.StoreInt:
      return `${check('ints')} ${intSlot} = ${c};`;
    case Op.LoadGlobal:
      return `${set}${isPointer(program.globals[imm].kind) ? `memory.loadReference(${global})` : `heap[${global >> 2}]`};`;
    case Op.StoreGlobal:
      if (isPointer(program.globals[imm].kind)) return `memory.storeReference(${global}, ${a});`;
      return `heap[${global >> 2}] = ${a};`;
    case Op.Builtin: {
      if (instruction.builtin === 'gcCount') return `${set}cycles.completed;`;
      if (instruction.builtin !== 'random') return leave;
      const [low, high] = args.map(register);
      return `if ((value = (${high} - ${low} + 1) | 0) <= 0) ${leave} ${set}(${low} + random.below(value)) | 0;`;
    }
    default:
      return leave;
  }
}
