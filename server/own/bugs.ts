// What a user's collector can do wrong, short of breaking the heap, in words.
import { inspect } from 'node:util';

/** The message follows "the collector". */
export class CollectorBug extends Error {}

export function hang(how: string): CollectorBug {
  return new CollectorBug(`hangs: ${how}; if it is only slow, raise the option hang-limit`);
}

export function outsideTheStore(what: string): CollectorBug {
  return new CollectorBug(
    `is not deterministic: it changes ${what}, which a replay could not restore; ` +
      'keep whatever changes in host.store.record({ … }), .list() or .table(n)',
  );
}

/** V8's words for a write to an object that has been frozen. */
const FROZEN =
  /^Cannot (?:assign to read only property '(.*?)'|add property (.*?), object is not|delete property '(.*?)')/;

/** Follows "the collector". */
export function describeThrow(error: unknown): string {
  if (error instanceof CollectorBug) return error.message;
  if (!(error instanceof Error)) return `threw ${inspect(error)}`;
  const [isFrozen, ...names] = FROZEN.exec(error.message) ?? [];
  const name = names.find(Boolean)!;
  if (isFrozen) return outsideTheStore(/^(\d+|length)$/.test(name) ? 'an array' : `the field ${name}`).message;
  const isTooDeep = error instanceof RangeError && error.message.includes('call stack');
  return `threw ${error.name}: ${error.message}${isTooDeep ? '; a long list needs a work list, not recursion' : ''}`;
}
