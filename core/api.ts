// What a collector may import, as `tricolor`. Everything here is promised to stay, so add only what a collector needs.
// Of the machine's own classes, such as Host, only the members in api-members.json are.
export type { BitField, CellState, Fact, LivenessTest, Phase, Upstream } from '../protocol/heap';
export type {
  Census,
  Collector,
  CollectorDefinition,
  CollectorThread,
  HeaderWord,
  Tracer,
} from './collectors/collector';
export type { Fault } from './collectors/fault';
export type {
  Boundary,
  Breach,
  Clue,
  CollectorInvariant,
  Evidence,
  Invariant,
  Reference,
  TrueHeap,
} from './collectors/invariant';
export { SimpleCollector, WEAK_PHASE } from './collectors/toolkit/simple/simple-collector';
export { defineCollector } from './collectors/toolkit/simple/define';
export { stackView } from './collectors/view';
export type { BlockView, Explanation, HeapView, SpaceView, WorkListView } from './collectors/view';
export { type Address, alignUp, formatBytes, hex, KB, NULL, WORD_BYTES } from './heap/address';
export type { IntList } from './heap/int-list';
export type { ObjectModel } from './heap/object-model';
export { PageSpace } from './heap/page-space';

export type { ArrayCopy } from './machine/array-copy';
export { violation } from './machine/failure';
export type { Host } from './machine/host';
export type { Meter, Trait } from './machine/meter';
export type { Root } from './machine/roots';
export { protocol, type Step, type Steps } from './machine/steps';
export { GC_THREADS } from './options/common';
export { booleanOption, choiceOption, integerOption, type Option, sizeOption } from './options/option';
export { cluesToMissed, FREE_LIST, REMEMBERED_SET, SNAPSHOT } from './verify/invariants';

// The toolkit: building blocks, none of which a collector has to use.
export { Destructibles } from './collectors/destructibles';
export { BaseCollector } from './collectors/toolkit/base-collector';
export type { CopySpace } from './collectors/toolkit/copying/copy-space';
export { CopyingCollector } from './collectors/toolkit/copying/copying-collector';
export { CopyingHeap } from './collectors/toolkit/copying/copying-heap';
export { copyGeometry, copyingHeapFor } from './collectors/toolkit/copying/geometry';
export { type Buckets, workBucket } from './collectors/toolkit/cycle/buckets';
export { ParallelCollector } from './collectors/toolkit/cycle/parallel-collector';
export type { Worker } from './collectors/toolkit/cycle/worker';
export { Copier, type Room } from './collectors/toolkit/forwarding/copier';
export { stateIsForwardedOrBeingForwarded } from './collectors/toolkit/forwarding/forwarding-state';
export type { CopyContext } from './collectors/toolkit/forwarding/forwarding-word';
export { Addresses } from './collectors/toolkit/spaces/addresses';
export { BumpSpace } from './collectors/toolkit/spaces/bump-space';
export { LargeObjectSpace } from './collectors/toolkit/spaces/large-object-space';
export { ObjectStarts } from './collectors/toolkit/spaces/object-starts';
export type { Range, SideTable, SideTableSpec } from './collectors/toolkit/spaces/side-table';
export type { BlockDescription, Space } from './collectors/toolkit/spaces/space';
export type { BitRow, HeapDescription } from './collectors/toolkit/view/described-view';
export { NO_OBJECT, type Probe, type Reason } from './collectors/toolkit/view/reason';
