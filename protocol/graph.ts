// What the Graph panel asks. The adapter lays the graph out and draws it, so that a panel and a figure show the same.
import type { BlockId, CellCounts, CellId, CellState } from './heap';

/** A colour by its role, which a theme or the print palette decides. The first three are the same in all. */
export type Ink = 'white' | 'grey' | 'black' | 'paper' | 'text' | 'quiet' | 'changed' | `state-${CellState}`;

/** One SVG element. */
export interface Mark {
  readonly tag: 'rect' | 'path' | 'text';
  readonly attributes: Readonly<Record<string, string | number>>;
  readonly fill?: Ink;
  readonly stroke?: Ink;
  readonly text?: string;
}

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface GraphNode {
  /** It names the object, whatever its address. */
  readonly key: string;
  readonly kind: 'root' | 'object' | 'stale';
  /** A root's are those that it points to. */
  readonly cell: CellId;
  readonly block: BlockId;
  /** All that the drawing says of it, pointers included, in words. */
  readonly description: string;
  readonly changed: boolean;
  readonly box: Box;
  readonly marks: readonly Mark[];
}

export interface GraphWorkList {
  readonly name: string;
  readonly note: string;
  readonly length: number;
  /** The first few, in the order in which they will be taken. */
  readonly entries: readonly { readonly label: string; readonly cell?: CellId; readonly block?: BlockId }[];
}

/** A sample in the legend, drawn within KEY_BOX. */
export interface LegendEntry {
  readonly label: string;
  readonly marks: readonly Mark[];
}
export const KEY_BOX = { width: 26, height: 16 } as const;

export interface Graph {
  readonly bounds: Box;
  readonly nodes: readonly GraphNode[];
  /** They go beneath the nodes. */
  readonly arrows: readonly Mark[];
  readonly workLists: readonly GraphWorkList[];
  /** Of the objects and stale copies that are drawn. */
  readonly counts: CellCounts;
  readonly legend: readonly LegendEntry[];
  /** How much of the heap is drawn, such as `All 7 objects.` */
  readonly extent: string;
  readonly isWhole: boolean;
}

export const FIGURE_KINDS = ['graph', 'map'] as const;
export type FigureKind = (typeof FIGURE_KINDS)[number];

export interface GraphRequests {
  /** A large heap is drawn around `cell`. `tidy` works the positions out afresh; `edition` only makes a panel ask again. */
  graph: { args: { cell?: CellId; tidy?: boolean; edition?: number }; result: Graph };
  /** `script` is the path of the script that is running. */
  figure: { args: { of: FigureKind; cell?: CellId }; result: { script: string; svg: string } };
}

export const MAX_FIGURES = 999;

/** Such as `list-graph-007.svg`, for `list.gcs`. Steps count from 1, and the names of a series sort in order. */
export function figureName(scriptName: string, kind: FigureKind, step: number): string {
  return `${scriptName.replace(/\.[^.]*$/, '')}-${kind}-${`${step}`.padStart(`${MAX_FIGURES}`.length, '0')}.svg`;
}
