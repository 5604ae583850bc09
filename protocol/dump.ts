// The questions about a real program's heap dump. Sizes are in bytes. Every name and text may come from the dump, so
// it is shown as text and nothing else. A bad argument gets an error reply whose message is meant for the user.

/** Opaque, and valid in one dump. */
export type ObjectId = string;
export type ClassId = string;

export const MAX_PAGE = 1000;

/** By default, the first 100. */
export interface Paging {
  readonly start?: number;
  /** At most MAX_PAGE. */
  readonly count?: number;
}

export interface Page<Row> {
  readonly rows: readonly Row[];
  readonly total: number;
}

export interface Amount {
  readonly count: number;
  readonly bytes: number;
}

/** The facts that a dump has. A view that needs a missing one says so. */
export interface DumpCapabilities {
  readonly addresses: boolean;
  /** False if sizes are estimates. */
  readonly exactSizes: boolean;
  /** An object has the same id in every dump of one process. */
  readonly stableIds: boolean;
  readonly weakEdges: boolean;
  readonly stringContents: boolean;
}

export interface DumpOverview {
  readonly format: 'v8' | 'jsc' | 'hprof';
  /** Such as `V8 heap snapshot`. */
  readonly title: string;
  readonly capabilities: DumpCapabilities;
  /** Sentences on what this dump lacks or may have wrong. */
  readonly caveats: readonly string[];
  readonly nodeCount: number;
  readonly edgeCount: number;
  readonly classCount: number;
  readonly totalSize: number;
  /** The objects to which the dump records no strong path. */
  readonly unreached: Amount;
  /** The top of the dominator tree. */
  readonly root: ObjectId;
}

/** `internal` is the runtime's own; `root` is no object, but the roots or a group of them. */
export type ObjectKind = 'object' | 'string' | 'function' | 'internal' | 'root';

export interface DumpObject {
  readonly id: ObjectId;
  /** Its id in the file, as the runtime's tools show it: `@1234`, or `0x7ff01230` where ids are addresses. */
  readonly fileId: string;
  /** A string's text (cut at 200 characters), a function's name, or else mostly the class's name. */
  readonly name: string;
  /** For a row or a sentence: `Order`, `"some text"`, `onBroadcast()`. */
  readonly label: string;
  readonly kind: ObjectKind;
  readonly classId: ClassId;
  readonly className: string;
  readonly shallowSize: number;
  readonly retainedSize: number;
  /** The references on its path from the roots. Missing if the dump records no strong path. */
  readonly distance?: number;
  /** A DOM node that is in no document. */
  readonly detached?: boolean;
}

export interface ClassRow {
  readonly id: ClassId;
  readonly name: string;
  readonly count: number;
  readonly shallowSize: number;
  /** What its instances dominate, each byte once. What only several of them keep alive together is not in it. */
  readonly retainedSize: number;
  /** All its instances are the runtime's own. */
  readonly internal: boolean;
}

export type ClassOrder = 'retainedSize' | 'shallowSize' | 'count' | 'name';

/** A rectangle of the map: one object, or the objects of one class that have the same dominator. */
export interface MapTile {
  /** Opaque. `map` takes it, to zoom in. */
  readonly id: string;
  readonly label: string;
  readonly classId: ClassId;
  readonly className: string;
  readonly kind: ObjectKind;
  /** Its area. What `children` and `rest` leave of it is the object's own size. */
  readonly retainedSize: number;
  /** How many objects it stands for. */
  readonly count: number;
  /** Set if that is one. */
  readonly object?: DumpObject;
  /** Whether zooming in would show anything. */
  readonly hasChildren: boolean;
  /** Largest first. Missing below the depth that was asked for, and in tiles too small to show them. */
  readonly children?: readonly MapTile[];
  /** The objects directly inside it that come after `children`. */
  readonly rest?: Amount;
}

export interface MapLevel {
  readonly tile: MapTile;
  /** The tiles around it, from the root inwards. Of a long chain, the root and the nearest. */
  readonly trail: readonly { readonly id: string; readonly label: string }[];
  /** How many are left out, after the root. */
  readonly trailOmitted: number;
}

export interface SearchResult extends Page<DumpObject> {
  /** The classes whose names match, largest first, at most 20. */
  readonly classes: readonly ClassRow[];
  /** Set if only the larger objects have been searched so far. Ask again with it as `resume` for the next ones. */
  readonly resume?: string;
}

export interface ObjectDetails extends DumpObject {
  readonly address?: string;
  /** A string's text, as much as the dump has. */
  readonly text?: string;
  /** Missing for the root. */
  readonly dominator?: DumpObject;
  readonly referenceCount: number;
  readonly retainerCount: number;
  /** Sentences on what is unusual about it, such as that its retainer is not recorded. */
  readonly notes: readonly string[];
}

/** An `ephemeron` holds a weak map's value only while both the key and the map are alive. */
export type ReferenceStrength = 'strong' | 'weak' | 'ephemeron';

/** One edge of the dump, with nothing folded away. */
export interface DumpReference {
  /** Such as `.next`, `[3]` or `variable session`. */
  readonly name: string;
  readonly strength: ReferenceStrength;
  readonly internal: boolean;
  /** The other end. */
  readonly object: DumpObject;
}

/** One reference as the program sees it, which may be several edges of the dump. */
export interface PathStep {
  /** Short, for an arrow: `.orders`, `[3]`, `variable session`, `value for "key"`. Empty for a path's first step. */
  readonly via: string;
  /** The whole step in words, such as `App holds Map in its property orders`. */
  readonly sentence: string;
  /** What the step leads to. */
  readonly object: DumpObject;
  /** The runtime's objects that the step goes through: at most the first few. */
  readonly folded: readonly DumpObject[];
  /** Set if it stands for this many like steps in a row, as along a linked list. `object` is the last one's. */
  readonly repeats?: number;
  /** For a weak map's value: the key or the map, whichever is not on the path. It has to be alive too. */
  readonly alsoNeeds?: DumpObject;
}

export interface RetainingPath {
  /** On one line: `global → .listeners → [3] → variable session`. */
  readonly text: string;
  /** From a root to the object. */
  readonly steps: readonly PathStep[];
}

export interface RetainingPaths {
  readonly object: DumpObject;
  /** `unrecorded`: it is alive, but the dump does not say what holds it. */
  readonly status: 'held' | 'weakly-held' | 'unreachable' | 'unrecorded';
  /** The answer in a sentence. */
  readonly summary: string;
  /** Each differs from the others in more than an index. Those from the program's own roots first, then the shortest. */
  readonly paths: readonly RetainingPath[];
}

/** Objects whose shortest paths are alike but for indexes, keys and the lengths of lists. */
export interface PathGroup extends Amount {
  /** Such as `global → .listeners → [*] → variable session`, or why there is no path. */
  readonly text: string;
  readonly example: DumpObject;
  /** The example's path. */
  readonly path?: RetainingPath;
}

export interface PathGroups {
  /** The most objects first. */
  readonly groups: readonly PathGroup[];
  /** The objects in groups that are left out. */
  readonly rest: Amount;
  /** Set if there were too many objects to follow: this many were, evenly spread, and the amounts are estimates. */
  readonly sampled?: number;
}

export interface CutReference {
  readonly holder: DumpObject;
  readonly via: string;
  readonly target: DumpObject;
  /** What to do, such as `clear the property listeners of global`. */
  readonly sentence: string;
  /** How the holder is reached, as `RetainingPath.text`. */
  readonly holderPath: string;
}

export interface CutSet {
  /** How many references have to be cleared. */
  readonly size: number;
  /** The first 100 of them. */
  readonly references: readonly CutReference[];
  /** All that the cut frees, of whatever class. */
  readonly freed: Amount;
  /** Its largest classes. */
  readonly freedClasses: readonly (Amount & { readonly name: string })[];
}

export interface Cut extends CutSet {
  /** `impossible`: the runtime holds each of them by references that no program can clear. */
  readonly status: 'found' | 'impossible' | 'not-held';
  readonly summary: string;
  /** False if the search gave up before it had shown that no smaller cut exists. The cut still frees them. */
  readonly proven: boolean;
  /** The references nearest to them, if those are more: a cut that frees as little else as can be. */
  readonly direct?: CutSet;
  readonly notes: readonly string[];
}

export interface ClassGrowth {
  readonly name: string;
  /** In the last dump, if it has the class. */
  readonly classId?: ClassId;
  readonly internal: boolean;
  /** By dump, the instances and their shallow size. */
  readonly amounts: readonly Amount[];
  /** The last less the first. */
  readonly change: Amount;
  /** It has more instances in each dump than in the one before. */
  readonly steady: boolean;
  /** Where ids compare: the instances that only the last dump has, and those that only the first has. */
  readonly added?: Amount;
  readonly removed?: Amount;
}

export interface Comparison extends Page<ClassGrowth> {
  /** `ids`: single objects are followed from dump to dump. `counts`: only totals are compared, and a note says why. */
  readonly matchedBy: 'ids' | 'counts';
  /** By dump. */
  readonly totals: readonly Amount[];
  readonly change: Amount;
  readonly notes: readonly string[];
}

/** Exactly one is given. */
export type Subject = { readonly object: ObjectId } | { readonly class: ClassId };

export interface DumpRequests {
  overview: { args: Record<string, never>; result: DumpOverview };
  /** `filter` is part of a name, in any letter case. Largest first, or by name. */
  classes: { args: Paging & { order?: ClassOrder; filter?: string }; result: Page<ClassRow> };
  /** By retained size. Without a class, all objects. */
  instances: { args: Paging & { class?: ClassId }; result: Page<DumpObject> };
  /** `tile` is a tile's id or an object's, by default the root. `depth` levels (2, at most 4) of `count` tiles (50). */
  map: { args: { tile?: string; depth?: number; count?: number }; result: MapLevel };
  /** By the file's id (`@1234`, `0x7ff01230`), or part of a class's name, a name or a text. By retained size. */
  search: { args: Paging & { text: string; resume?: string }; result: SearchResult };
  object: { args: { object: ObjectId } | { fileId: string }; result: ObjectDetails };
  /** In the dump's order. */
  references: { args: Paging & { object: ObjectId }; result: Page<DumpReference> };
  /** Strong ones first, then nearest to the roots first. */
  retainers: { args: Paging & { object: ObjectId }; result: Page<DumpReference> };
  /** At most `count` of them, by default 5. */
  paths: { args: { object: ObjectId; count?: number }; result: RetainingPaths };
  /** What holds a class's instances. At most `count` groups, by default 5. */
  classPaths: { args: { class: ClassId; count?: number }; result: PathGroups };
  /** The fewest references that a program could clear to free it, or all instances. On a large dump it takes seconds. */
  cut: { args: Subject; result: Cut };
}

/** About two or more dumps, oldest first. Every id in an answer is one of the last dump. */
export interface ComparisonRequests {
  /** The classes that changed, by growth in bytes. */
  comparison: { args: Paging & { filter?: string }; result: Comparison };
  /** The paths along which a class grew, by bytes. It follows every instance, so for millions it takes seconds. */
  growthPaths: { args: { class: ClassId; count?: number }; result: PathGroups };
}

/** What answers a set of requests: a method for each. */
export type Answering<Requests extends Record<keyof Requests, { args: unknown; result: unknown }>> = {
  [Name in keyof Requests]: (args: Requests[Name]['args']) => Requests[Name]['result'];
};
