// Seeded ways to spoil a value or a text.
import type { Dice } from '../../core/check/programs/dice';

const NUMBERS = [0, 1, 2, 3, 7, -1, 1.5, 255, 4096, 2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** 53 - 1, 1e300];
const WORDS = ['', ' ', '0', '0x0', '0x4001', '0xffffffff', '#0', '#99999999999', 'constructor', '__proto__'];
const TEXTS = [...WORDS, 'toString', 'é😀', '\ud800', '\0', '\n', '{', '{}', '%', 'x'.repeat(5000)];

/** Mostly of the same type, since a wrong one goes no further than the schema. */
export function oddValue(dice: Dice, usual?: unknown): unknown {
  if (typeof usual === 'number' && dice.chance(75)) return dice.pick([...NUMBERS, usual + 1, usual - 1]);
  if (typeof usual === 'string' && dice.chance(75)) return dice.pick([...TEXTS, usual.toUpperCase(), usual + usual]);
  if (typeof usual === 'boolean' && dice.chance(75)) return !usual;
  return dice.pick([null, undefined, true, [], {}, [null], [usual, usual], dice.pick(NUMBERS), dice.pick(TEXTS)]);
}

/** A copy of a JSON value, with one part changed, dropped or repeated. */
export function damageValue(dice: Dice, value) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || dice.chance(5)) return oddValue(dice, value);
  const key = dice.pick(keys);
  if (!Array.isArray(value))
    return { ...value, [dice.chance(5) ? dice.pick(WORDS) : key]: damageValue(dice, value[key]) };
  const item = value[+key];
  return value.toSpliced(+key, 1, ...(dice.chance(70) ? [damageValue(dice, item)] : dice.pick([[], [item, item]])));
}

const STRANGERS = [...'{}()[];,.="-!@\n\t', '/*', '*/', '//', '\r\n', 'é', '😀', '\uFEFF', '2147483648', '0', '-1'];

/** A few words are dropped, repeated or replaced, mostly by others of the same sort from the same text. */
export function damageText(dice: Dice, text: string): string {
  const pieces = text.match(/\w+|\s+|[^]/gu) ?? [''];
  for (let edits = dice.pick([1, 1, 1, 2, 3, 8]); edits > 0; edits--) {
    const at = dice.between(0, pieces.length - 1);
    const sortOf = (piece = '') => [/^\d/, /^\w/, /^\s/].findIndex((sort) => sort.test(piece));
    const alike = dice.pick(pieces.filter((piece) => sortOf(piece) === sortOf(pieces[at]))) ?? '';
    const stranger = dice.chance(85) ? dice.pick(STRANGERS) : dice.pick(WORDS);
    if (dice.chance(55)) pieces[at] = alike;
    else if (dice.chance(10)) pieces.length = Math.max(at, 1);
    else if (dice.chance(20)) pieces.splice(at, 0, ...pieces.slice(at, at + dice.between(1, 30)));
    else pieces.splice(at, dice.between(0, 3), dice.pick(['', stranger]));
  }
  return pieces.join('');
}
