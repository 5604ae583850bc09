import assert from 'node:assert/strict';
import { BUILTINS } from '../../core/language/builtins';
import {
  type Instruction,
  NO_SLOT,
  NO_TYPE,
  Op,
  type Program,
  type ScriptFunction,
  type Slot,
  VALUE_KINDS,
} from '../../core/language/bytecode';

/** Throws unless the program keeps every promise that bytecode.ts makes to the machine. */
export function assertWellFormed(program: Program): void {
  assert.equal(program.strings[0], '');
  assert.equal(new Set(program.strings).size, program.strings.length);
  let entry = 0;
  program.functions.forEach((fn, index) => {
    assert.equal(fn.entry, entry);
    entry = fn.end;
    assert.equal(program.code[fn.end - 1].op, Op.Return);
    for (const instruction of program.code.slice(fn.entry, fn.end)) {
      assert.equal(instruction.owner, index);
      assertKinds(program, fn, instruction);
    }
    assertFlow(program, fn);
  });
  assert.equal(entry, program.code.length);
}

function assertFlow({ code }: Program, fn: ScriptFunction): void {
  const isTemporary = (slot: Slot) => slot >= fn.variables.length;
  for (let pc = fn.entry; pc < fn.end; pc++) {
    const { op, dst, a, b, c, args, imm, statement, temporaries } = code[pc];
    if (statement || pc === fn.entry) assert.deepEqual(temporaries, []);
    for (const read of [a, b, c, ...args].filter(isTemporary)) assert(temporaries.includes(read), 'reads a dead slot');
    assert(!temporaries.includes(dst), 'reuses a temporary within a statement');

    if (op === Op.Jump || op === Op.JumpUnless || op === Op.Loop) {
      assert(imm >= fn.entry && imm < fn.end);
      assert.equal(imm <= pc, op === Op.Loop);
      assert.deepEqual(code[imm].temporaries, []);
      if (op === Op.Loop) assert(code[imm].statement);
    }
    // Only a statement's last instruction may drop its temporaries, and it makes none.
    const next = code[pc + 1]?.temporaries ?? [];
    if (isTemporary(dst)) assert.deepEqual(next, [...temporaries, dst]);
    else if (next.length > 0) assert.deepEqual(next, temporaries);
  }
}

function assertKinds(program: Program, fn: ScriptFunction, { op, dst, a, b, c, imm, args, builtin }: Instruction) {
  const has = (slots: readonly Slot[], ...kinds: readonly string[]) =>
    assert.deepEqual(
      slots.map((slot) => fn.slots[slot]),
      kinds,
      Op[op],
    );
  const isTestable = (slot: Slot) => assert(['boolean', 'object', 'dynamic'].includes(fn.slots[slot]), Op[op]);

  if (op === Op.Move) has([dst], fn.slots[a]);
  if (op === Op.Const) assert.notEqual(fn.slots[dst], 'dynamic');
  if (op === Op.Box) has([dst, a], 'dynamic', VALUE_KINDS[imm]);
  if (op === Op.Box) assert.notEqual(fn.slots[a], 'interior');
  if (op === Op.Unbox) has([dst, a], VALUE_KINDS[imm], 'dynamic');
  if (op >= Op.Add && op <= Op.Remainder) has([dst, a, b], 'int', 'int', 'int');
  if (op >= Op.Less && op <= Op.GreaterOrEqual) has([dst, a, b], 'boolean', 'int', 'int');
  if (op === Op.Equal || op === Op.NotEqual) has([dst, a], 'boolean', fn.slots[b]);
  if (op === Op.Negate) has([dst, a], 'int', 'int');
  if (op === Op.And || op === Op.Or) [a, b].forEach(isTestable);
  if (op === Op.Not || op === Op.JumpUnless) isTestable(a);
  if (op === Op.And || op === Op.Or || op === Op.Not) has([dst], 'boolean');
  if (op === Op.Call || op === Op.Spawn) {
    const callee = program.functions[imm];
    has(args, ...callee.slots.slice(0, callee.parameterCount));
    assert.notEqual(fn.slots[dst], 'dynamic');
  }
  if (op === Op.Builtin) has(args, ...BUILTINS[builtin!].parameters);
  if (op === Op.Builtin && dst !== NO_SLOT) has([dst], BUILTINS[builtin!].result);
  if (op === Op.Allocate) has([dst], 'object');
  if (op === Op.Allocate && program.sites[imm].type === NO_TYPE) has([a, b], 'int', 'int');
  if (op === Op.LoadReference || op === Op.StoreReference) has([a, Math.max(dst, c)], 'object', 'object');
  if (op === Op.LoadInt || op === Op.StoreInt) has([a, Math.max(dst, c)], 'object', 'int');
  if (op >= Op.LoadReference && op <= Op.StoreInt && b !== NO_SLOT) has([b], 'int');
  if (op === Op.LoadGlobal || op === Op.StoreGlobal) has([Math.max(dst, a)], program.globals[imm].kind);
  if (op === Op.Return) assert.notEqual(fn.slots[a], 'dynamic');
}
