import type { Amount, ClassGrowth, ClassRow } from '../../../protocol/dump';
import { classesNamed } from './subjects';

/** Instances of a class, or without one, bytes of the whole heap. */
export interface GrowthLimit {
  readonly className?: string;
  readonly most: number;
}

export interface CheckedLimit extends GrowthLimit {
  readonly growth: number;
  readonly exceeded: boolean;
  /** Neither the first dump nor the last has an instance, which may mean that the name is misspelt. */
  readonly absent?: boolean;
}

export function checkLimit(
  limit: GrowthLimit,
  whole: Amount,
  changed: readonly ClassGrowth[],
  present: readonly ClassRow[],
): CheckedLimit {
  if (limit.className === undefined) return { ...limit, growth: whole.bytes, exceeded: whole.bytes > limit.most };
  const names = new Set(classesNamed([...present, ...changed], limit.className).map(({ name }) => name));
  const growth = changed.reduce((sum, { name, change }) => sum + (names.has(name) ? change.count : 0), 0);
  return { ...limit, growth, exceeded: growth > limit.most, ...(names.size === 0 && { absent: true }) };
}
