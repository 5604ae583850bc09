import { isReference, NULL_TYPE, type Type, TYPES, UNKNOWN_TYPE } from './symbols';

export function isSame(wanted: Type, given: Type): boolean {
  return wanted === given || wanted === UNKNOWN_TYPE || given === UNKNOWN_TYPE;
}

/** For a field store or a `return`. */
export function fitsStore(wanted: Type, given: Type): boolean {
  if (isSame(wanted, given)) return true;
  if (wanted === TYPES.object) return isReference(given);
  if (wanted === TYPES.boolean) return given === TYPES.object;
  return wanted.record !== undefined && given === NULL_TYPE;
}

export function fitsArgument(wanted: Type, given: Type): boolean {
  if (isSame(wanted, given)) return true;
  if (wanted === TYPES.object) return isReference(given) || given === TYPES.boolean;
  return wanted.record !== undefined && (given === NULL_TYPE || given === TYPES.object);
}

/** Like a local, a global converts between reference types; unlike one, it never changes kind. */
export function fitsGlobal(wanted: Type, given: Type): boolean {
  return isSame(wanted, given) || (isReference(wanted) && isReference(given));
}

export function canCompare(left: Type, right: Type): boolean {
  const isReferenceOrBoolean = (type: Type): boolean => isReference(type) || type === TYPES.boolean;
  return isSame(left, right) || (isReferenceOrBoolean(left) && isReferenceOrBoolean(right));
}

/** A type's name as it reads in a sentence: `an int`, `a Node`, `null`. */
export function described(typeName: string): string {
  if (typeName === 'null') return typeName;
  if (typeName === 'void') return 'a call with no result';
  return `${/^[aeiou]/i.test(typeName) ? 'an' : 'a'} ${typeName}`;
}

export function mismatch(place: string, wanted: Type, given: Type): string {
  const hint = wanted.record && given === TYPES.object ? ` Put it in a variable of type ${wanted.name} first.` : '';
  return `${place} must be ${described(wanted.name)}, but this is ${described(given.name)}.${hint}`;
}
