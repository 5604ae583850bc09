// What a graph shows at one stop, before it has any geometry. It is plain data, and outlives the stop.
import type { GraphWorkList } from '../../protocol/graph';
import type { Look } from './colours';

export interface SceneCell extends Look {
  readonly cell: string;
  readonly block: string;
}

export interface SceneObject extends SceneCell {
  readonly id: number;
  /** Such as `#42`. */
  readonly key: string;
  readonly label: string;
  readonly bytes: number;
  readonly stale?: SceneCell;
  /** The stop is at a mark that one of its slots led to. */
  readonly isBeingScanned: boolean;
  /** Its pointers from and to objects that are left out. */
  readonly hidden: { readonly in: number; readonly out: number };
}

export interface SceneRoot {
  readonly key: string;
  /** Such as `list`, and `in main()`. */
  readonly name: string;
  readonly place: string;
  readonly cell: string;
  readonly block: string;
}

export type PointerKind = 'strong' | 'weak' | 'ambiguous';

/** All the slots of one holder that hold one address. */
export interface ScenePointer {
  readonly from: string;
  readonly to: string;
  readonly kind: PointerKind;
  /** Empty for a root. */
  readonly label: string;
  /** It holds the address of the stale copy. */
  readonly isStale: boolean;
}

export interface Scene {
  readonly roots: readonly SceneRoot[];
  /** Oldest first. */
  readonly objects: readonly SceneObject[];
  readonly pointers: readonly ScenePointer[];
  readonly workLists: readonly GraphWorkList[];
  /** Whether objects can have stale copies, which need room. */
  readonly moves: boolean;
  readonly allocations: number;
  readonly leftOut: { readonly objects: number; readonly roots: number; readonly pointers: number };
  /** The label of the object whose neighbourhood this is. */
  readonly centre?: string;
}

export function pointerKey({ from, to, isStale }: ScenePointer): string {
  return `${from} > ${to}${isStale ? ' stale' : ''}`;
}
