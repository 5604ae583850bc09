import {
  type Address,
  type BitRow,
  type BlockDescription,
  type Fact,
  formatBytes,
  type HeapDescription,
  hex,
  type SideTable,
} from '../../api';
import type { Immix } from './immix';
import { mmtk } from './upstream';

export function describeHeap(immix: Immix): HeapDescription {
  const { space, large, copier } = immix;
  const { lines, marks, pins, geometry } = space;
  const row = ({ name, note, covers }: SideTable, isSet: BitRow['isSet']): BitRow => ({ name, note, covers, isSet });
  const immixSpace = {
    name: 'Immix space',
    upstream: mmtk('policy/immix/immixspace.rs', 'ImmixSpace'),
    blocks: () => space.blocks.allRuns(),
    blockContaining: (address: Address) => space.blocks.runContaining(address),
    describeBlock: (block: Address) => describeBlock(immix, block),
  };
  return {
    spaces: [immixSpace, large],
    states: ['free', 'allocated', 'being-forwarded', 'forwarded', 'grey', 'marked', 'dead'],
    tables: [
      row(lines.marks, (cell) => lines.isMarked(cell)),
      { ...row(marks, (cell) => marks.isSet(cell)), isStale: !immix.hasTraceBegun },
      ...(pins.isInUse ? [pins.counts] : []),
    ],
    facts: [
      {
        name: 'blocks',
        value: `${geometry.linesPerBlock} lines of ${formatBytes(geometry.lineBytes)}`,
        note: `An object of more than ${formatBytes(geometry.maxObjectBytes)} goes to the large-object space.`,
      },
      { name: 'reusable blocks', value: `${space.reusable.length}`, note: 'With holes that no allocator has taken.' },
      {
        name: 'headroom',
        value: formatBytes(space.headroomBytes),
        note: 'Kept free for evacuation: 2% of the blocks.',
      },
    ],
    decode: (cell, offset, bytes) => copier.decode(cell, offset, bytes),
  };
}

function describeBlock(immix: Immix, block: Address): BlockDescription {
  const { space } = immix;
  const { defrag, geometry } = space;
  const end = space.blockEnd(block);
  const objects = space.starts.within(block, end);
  const count = (table: SideTable): Fact => ({ name: table.name, value: `${table.get(block)}`, note: table.note });
  // The getters are read only for a block that is shown up close.
  return {
    bytes: geometry.blockBytes,
    label: `${geometry.linesPerBlock} lines`,
    objects,
    cuts: cutsBetween(immix, block, objects),
    get facts() {
      return [count(defrag.markedLines), count(defrag.holes), ...cursorsIn(immix, block, end)];
    },
    get flags() {
      return [
        {
          name: 'reusable',
          set: space.reusable.view().includes(block),
          note: 'It has holes, and waits for an allocator.',
        },
        {
          name: 'defrag source',
          set: defrag.isSource(block),
          note: 'This collection moves its objects out, as far as there is room.',
        },
      ];
    },
    upstream: mmtk('policy/immix/block.rs', 'Block'),
  };
}

/** Free room is cut where it starts and where the line marks change, so that a hole is a cell. */
function cutsBetween(immix: Immix, block: Address, objects: readonly Address[]): Address[] {
  const { lines } = immix.space;
  const cuts: Address[] = [];
  for (let index = 0; index <= objects.length; index++) {
    const from = index === 0 ? block : objects[index - 1] + bytesAt(immix, objects[index - 1]);
    const to = index < objects.length ? objects[index] : immix.space.blockEnd(block);
    if (from >= to) continue;
    cuts.push(from);
    for (let line = lines.lineOf(from) + lines.bytes; line < to; line += lines.bytes)
      if (lines.isMarked(line) !== lines.isMarked(line - lines.bytes)) cuts.push(line);
  }
  return cuts;
}

/** A stale copy has lost its header, and a copy in progress may have none yet: it runs to the next object or its line's end. */
function bytesAt({ host, copier, space }: Immix, object: Address): number {
  if (host.holdsObject(object) || !space.marks.isSet(object)) return copier.bytesInPlace(copier.current(object));
  return space.lines.lineOf(object) + space.lines.bytes - object;
}

function cursorsIn({ mutator, copyAllocators }: Immix, block: Address, end: Address): Fact[] {
  return [mutator, ...copyAllocators].flatMap(({ name, hole, overflow }) =>
    Object.entries({ cursor: hole, 'overflow cursor': overflow })
      .filter(([, { limit }]) => limit > block && limit <= end)
      .map(([kind, { cursor, limit }]) => ({
        name: kind,
        value: hex(cursor),
        note: `Where the allocator of ${name} goes on, up to ${hex(limit)}.`,
      })),
  );
}
