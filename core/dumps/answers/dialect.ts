import { bisect } from '../../heap/bisect';
import type { Analysis } from '../analysis';
import { type Dump, EdgeRole } from '../dump';

/** An edge, with the node that it leaves. */
export interface Hop {
  readonly holder: number;
  readonly edge: number;
}

/** One reference as the program sees it: from an object, through any of the runtime's plumbing, to the next object. */
export type Link = readonly Hop[];

export interface Words {
  /** For an arrow: `[3]`. */
  readonly via: string;
  /** The same for all its siblings: `[*]`. By default, `via`. */
  readonly general?: string;
  /** Ends "A holds B": `at index 3`. */
  readonly where: string;
  /** How to break it, if "the holder" is put after it: `clear index 3 of`. */
  readonly action?: string;
}

/** What one runtime's dumps mean to the programs that run on it. */
export interface Dialect {
  /** Whether paths go through the node without showing it. */
  isPlumbing(node: number): boolean;
  /** Whether the edge only repeats another, which is gone whenever this one is. */
  isMirror(holder: number, edge: number): boolean;
  /** Whether the program could make this edge go away. */
  canClear(holder: number, edge: number): boolean;
  /** Whether the runtime will drop the edge by itself, once it has finished what it was doing. */
  isPassing?(holder: number, edge: number): boolean;
  /** Whether the edge leads to a global object, at which a path may as well be said to start. */
  leadsToGlobal?(edge: number): boolean;
  /** Words for all of a path up to `edge`, which follows `before`, if that much is only the runtime's bookkeeping. */
  wordOpening?(before: number, edge: number): Words | undefined;
  /** Words for the links that are peculiar to the runtime, such as those of its collections. */
  word(link: Link): Words | undefined;
  /** Better words than the name of one of the root's edges, for why its target is a root. */
  rootReason?(edge: number): string | undefined;
  /** The script that a function with no name is written in. */
  scriptOfAnonymous?(node: number): string | undefined;
  /** Whether paths through the node are never grouped with those through another of its class. */
  isLandmark?(node: number): boolean;
  /** Words for a weak edge that keeps its target for a time. */
  lingering?(edge: number): string | undefined;
  /** Set if the dump leaves out references that keep objects alive: which those are. */
  readonly missingReferences?: string;
  /** What counts as weak, if that is more than the word says. */
  readonly weakReferences?: string;
  /** What else a root for which the dump gives no reason may be. */
  readonly unexplainedRoot?: string;
}

/** From this many properties on, an object whose values are alike is taken for a dictionary. */
export const DICTIONARY_SIZE = 32;

/** A property, an element or a variable. */
export function isProgramSlot({ edgeRole }: Dump, edge: number): boolean {
  return edgeRole[edge] <= EdgeRole.Variable;
}

/** The first edge from `holder` to `target` that passes the test. */
export function edgeBetween(
  { retainers }: Analysis,
  holder: number,
  target: number,
  test: (edge: number) => boolean,
): number | undefined {
  const end = retainers.first[target + 1];
  let entry = bisect(retainers.first[target], end, (at) => retainers.holder[at] >= holder);
  for (; entry < end && retainers.holder[entry] === holder; entry++) {
    if (test(retainers.edge[entry])) return retainers.edge[entry];
  }
  return undefined;
}

export function hasSlotFor(analysis: Analysis, holder: number, target: number): boolean {
  return edgeBetween(analysis, holder, target, (edge) => isProgramSlot(analysis.dump, edge)) !== undefined;
}

export function isEphemeron({ edgeRole }: Dump, edge: number): boolean {
  return edgeRole[edge] >= EdgeRole.ValueOfKey;
}

export const MAP_KEY: Words = { via: 'key', where: 'as a key', action: 'remove the entry with this key from' };
export const SET_MEMBER: Words = { via: 'member', where: 'as a member', action: 'remove this member from' };
export const LOCAL_VARIABLE: Words = {
  via: 'local variable',
  where: 'in a local variable or temporary of a running function',
  action: 'clear the local variable, or let its function return, in',
};

/** `key` is its label, if the dump has the key. */
export function mapValue(key: string | undefined): Words {
  const via = key === undefined ? 'value' : `value for ${key}`;
  const where = key === undefined ? 'as a value' : `as the ${via}`;
  return { via, general: 'value', where, action: `remove ${key === undefined ? 'this' : 'the'} ${via} from` };
}

export function element(index: string): Words {
  return { via: `[${index}]`, general: '[*]', where: `at index ${index}`, action: `clear index ${index} of` };
}
