import { NO_SLOT, Op, type Slot, type SlotKind, VALUE_KINDS, type ValueKind } from '../bytecode';
import { described } from '../checker/fit';
import type { Span } from '../diagnostic';
import type { Emitter } from './emitter';

/** An evaluated expression. */
export interface Value {
  readonly slot: Slot;
  /** The kind that it should have, even if its slot is dynamic. */
  readonly expected: ValueKind;
  readonly isTestable: boolean;
  readonly span: Span;
}

/** A slot of kind `wanted` that holds the value. `user` names what wants it, for the message if nothing can. */
export function convert(emitter: Emitter, value: Value, wanted: SlotKind, user: string, preferred = NO_SLOT): Slot {
  const { slot, span } = value;
  const kind = emitter.slots[slot];
  if (kind === wanted) return slot;
  if (kind === 'dynamic') {
    return emitter.produce(
      wanted,
      Op.Unbox,
      span,
      { a: slot, imm: VALUE_KINDS.indexOf(wanted as ValueKind) },
      preferred,
    );
  }
  if (wanted === 'dynamic') {
    return emitter.produce(wanted, Op.Box, span, { a: slot, imm: VALUE_KINDS.indexOf(kind) }, preferred);
  }
  return fail(emitter, span, wanted, `${user} needs ${described(wanted)}, but this is ${described(kind)}.`);
}

/** A slot that is 0 exactly when the value is false or null. */
export function truthOf(emitter: Emitter, value: Value, user: string): Slot {
  if (value.isTestable) return value.slot;
  return convert(emitter, value, value.expected === 'object' ? 'object' : 'boolean', user);
}

/** The Harness lets this pass its checker and fails on reaching it. The slot keeps the code after it well formed. */
function fail(emitter: Emitter, span: Span, kind: SlotKind, message: string): Slot {
  // Only the first failure of a statement can happen.
  if (emitter.noteFailure()) emitter.program.reporter.warning(span, `${message} The script will fail if it gets here.`);
  emitter.emit(Op.Fail, span, { imm: emitter.program.intern(message) });
  return emitter.produce(kind, Op.Const, span, {});
}
