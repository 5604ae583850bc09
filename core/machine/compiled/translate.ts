// Bytecode to JavaScript. Slots become variables, and only the usual case of each instruction is written out.
// Anything else leaves: the function writes its live slots to its frame, and so does each caller on the way back
// to the interpreter, which then runs that one instruction.
// Invariant: only numbers from the program reach the generated text, never a name or a string of the script.
import type { ObjectModel } from '../../heap/object-model';
import { NO_SHAPE, SHAPE_COLUMNS, SHAPE_SHIFT } from '../../heap/shapes';
import { NO_SLOT, Op, type Program, type ScriptFunction, type Slot } from '../../language/bytecode';
import { FRAME_CALLER, frameInts, slotIndex } from '../frames';
import { globalSlot, isPointer } from '../roots';
import { findNests } from './nesting';
import { inShadow } from './verified';

/** Larger functions stay interpreted: the host would not optimise them, and their nesting could overflow its parser. */
const MAX_INSTRUCTIONS = 1500;
const MAX_SLOTS = 250;

/** What someone may look at while compiled code runs. */
export interface Exposure {
  /** The pcs at which the interpreter must see the statement, unless the observer passes over it. */
  readonly breakpoints: ReadonlySet<number>;
  /**
   * Where the frames must be in memory. At `barriers`, each access is also checked against the verifier's shadows. At
   * `accesses`, each one goes through the interpreter's own code.
   */
  readonly frames: 'nowhere' | 'allocations' | 'barriers' | 'accesses';
}

interface Context extends Exposure {
  readonly program: Program;
  readonly model: ObjectModel;
  readonly siteShapes: readonly number[];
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

const throughInterpreter = (_a: string, _index: string, _c: string, pc: number): string =>
  `execute(thread, code[${pc}])`;
const ACCESSES: Partial<Record<Op, typeof throughInterpreter>> = {
  [Op.LoadReference]: (a, index) => `loadReference(${a}, ${index})`,
  [Op.StoreReference]: (a, index, c) => `storeReference(${a}, ${index}, ${c})`,
  [Op.LoadInt]: (a, index) => `loadInt(${a}, access.intSlot(${a}, ${index}))`,
  [Op.StoreInt]: (a, index, c) => `storeInt(${a}, access.intSlot(${a}, ${index}), ${c})`,
  [Op.StoreGlobal]: throughInterpreter,
};

/** A variable holds 32 bits, so functions with slots that use all 64 are left out too. */
export function isCompilable({ entry, end, slots }: ScriptFunction): boolean {
  const narrow = slots.every((kind) => kind !== 'dynamic' && kind !== 'interior');
  return narrow && end - entry <= MAX_INSTRUCTIONS && slots.length <= MAX_SLOTS;
}

const register = (slot: Slot): string => `r${slot}`;
/** Carries a live temporary to the way out. The host drops its optimised code at the first use of each store. */
const carrier = (slot: Slot): string => `t${slot}`;
const inFrame = (slot: Slot): string => `stack[frame + ${slotIndex(0, slot)}]`;
const spill = (slots: readonly Slot[], from = register): string =>
  slots.map((slot) => `${inFrame(slot)} = ${from(slot)};`).join(' ');

/** `fN`, which other compiled functions call, and `enterN`, which starts it on a frame that the interpreter pushed. */
export function translateFunction(context: Context, index: number): string {
  const fn = context.program.functions[index];
  const parameters = Array.from({ length: fn.parameterCount }, (_, slot) => slot);
  const locals = [...fn.slots.keys()].slice(fn.parameterCount).map((slot) => `let ${register(slot)} = 0;`);
  return `function f${index}(${['frame', ...parameters.map(register)]}) {
    ${locals.join(' ')} ${context.frames === 'nowhere' ? '' : spill([...fn.variables.keys()])}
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
  const carried = new Set<Slot>();
  const leaveAt = (pc: number): string => {
    const { temporaries } = code[pc];
    for (const slot of temporaries) carried.add(slot);
    return `{ pc = ${pc}; ${temporaries.map((slot) => `${carrier(slot)} = ${register(slot)};`).join(' ')} break leave; }`;
  };
  for (let pc = start, next = 0; pc < end; pc++) {
    for (; nests[next]?.start === pc; next++) {
      const nest = nests[next];
      lines.push(nest.loop ? `loop${nest.end}: for (;;) {` : `block${nest.end}: {`);
      open.push(nest.end);
    }
    if (code[pc].op === Op.Return && !returns) lines.push(leaveAt(pc));
    else if (context.breakpoints.has(pc)) lines.push(translateWatched(context, fn, pc, leaveAt));
    else lines.push(translateInstruction(context, fn, pc, leaveAt));
    for (; open.at(-1) === pc + 1; open.pop()) lines.push('}');
  }
  return `let ${[`pc = ${end}`, 'value = 0', 'shadow = 0', ...[...carried].map((slot) => `${carrier(slot)} = 0`)]};
    leave: {
      ${lines.join('\n')}
    }
    ${spill([...fn.variables.keys()])} ${spill([...carried], carrier)}
    return left(frame, pc);`;
}

/** If the instruction leaves after the observer has passed over its statement, the interpreter must not tell of it again. */
function translateWatched(context: Context, fn: ScriptFunction, pc: number, leaveAt: (pc: number) => string): string {
  const leaveHeard = (at: number): string =>
    at === pc ? `{ isAnnounced ||= leftAt < 0; ${leaveAt(at)} }` : leaveAt(at);
  return `stack[frame] = ${pc}; thread.state.frame = frame; ${spill([...fn.variables.keys()])}
    if (!observer.passesOver?.(thread, ${pc})) ${leaveAt(pc)}
    ${translateInstruction(context, fn, pc, leaveHeard)}`;
}

function translateInstruction(
  { program, model, siteShapes, frames }: Context,
  fn: ScriptFunction,
  pc: number,
  leaveAt: (pc: number) => string,
): string {
  const instruction = program.code[pc];
  const { op, imm, args, dst } = instruction;
  const [a, b, c] = [instruction.a, instruction.b, instruction.c].map(register);
  const isExposed = frames !== 'nowhere';
  const writesThrough = isExposed && dst < fn.variables.length;
  const set = dst === NO_SLOT ? '' : `${writesThrough ? `${inFrame(dst)} = ` : ''}${register(dst)} = `;
  const operator = OPERATORS[op];
  if (operator !== undefined) return `${set}${operator(a, b)};`;

  const leave = leaveAt(pc);
  const size = frameInts(fn);
  const index = instruction.b === NO_SLOT ? `${imm}` : b;
  const expose = isExposed ? `stack[frame] = ${pc}; ${spill(instruction.temporaries)}` : '';
  const exposeInnermost = isExposed
    ? `${expose} thread.state.frame = frame; thread.stack.length = frame + ${size};`
    : '';
  // Whoever was told of the instruction may now want to hear of more.
  const heed = (): string => `if (isOutdated) ${leaveAt(pc + 1)}`;
  if (frames === 'accesses' && op in ACCESSES) {
    return `${exposeInnermost} try { value = ${ACCESSES[op]!(a, index, c, pc)}; } catch (error) { hold(error); ${leave} }
      ${set}value; ${heed()}`;
  }

  // Null needs no test of its own: address 0 reads as shape 0, which has no slots.
  const row = `value = heap[(${a} + ${model.shapeOffset}) >> 2] >>> ${model.shapeShift ?? 0} << ${SHAPE_SHIFT};`;
  const count = (column: 'references' | 'ints'): string => `shapes[value + ${SHAPE_COLUMNS[column]}]`;
  const check = (column: 'references' | 'ints'): string =>
    `${row} if (!(${instruction.b === NO_SLOT && imm >= 0 ? '' : `${index} >= 0 && `}${index} < ${count(column)})) ${leave}`;
  const offset = instruction.b === NO_SLOT ? model.headerBytes + 8 * imm : `${model.headerBytes} + (${b} << 3)`;
  const referenceSlot = `(${a} + ${offset}) | 0`;
  const intSlot = `heap[(((${a} + ${model.headerBytes}) >> 2) + (${count('references')} << 1) + ${index}) | 0]`;
  const global = globalSlot(imm);

  if (frames === 'barriers') {
    const findShadow = `${check('ints')} if ((shadow = shadowOf(${a})) === 0) ${leave}`;
    const expected = inShadow('shadow', `${count('references')} + ${index}`);
    const beforeBarrier = `${check('references')} ${exposeInnermost}`;
    if (op === Op.LoadInt) return `${findShadow} if (${intSlot} !== ${expected}) ${leave} ${set}${intSlot};`;
    if (op === Op.StoreInt) return `${findShadow} ${expected} = ${intSlot} = ${c};`;
    if (op === Op.LoadReference)
      return `${beforeBarrier} if ((value = readVerified(${a}, ${index})) < 0) ${leave} ${set}value;`;
    if (op === Op.StoreReference) return `${beforeBarrier} if (!writeVerified(${a}, ${index}, ${c})) ${leave}`;
  }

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
      const link = isExposed ? `${expose} stack[frame + ${size + FRAME_CALLER}] = frame;` : '';
      return `if (slice.fuel <= 0 || frame + ${size + frameInts(callee)} > limit) ${leave} slice.fuel--; ${link}
        value = f${imm}(${[`frame + ${size}`, ...args.map(register)]});
        if (leftAt >= 0) ${leave} ${set}value;`;
    }
    case Op.Return:
      return `return ${instruction.a === NO_SLOT ? 0 : a};`;
    case Op.Allocate: {
      const shape = siteShapes[imm];
      const call = shape === NO_SHAPE ? `allocateCounted(${a}, ${b}, ${imm})` : `allocate${shape}(${imm})`;
      const allocate = `${exposeInnermost} if ((value = ${call}) === 0) ${leave} ${set}value;`;
      return isExposed ? `${allocate} if (!announce(value)) ${leave} ${heed()}` : allocate;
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
