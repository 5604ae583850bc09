import type { BitField, Fact } from '../../../protocol/heap';
import { type Address, hex } from '../../heap/address';
import { stateBits } from '../toolkit/forwarding/forwarding-state';
import type { Layout } from '../toolkit/forwarding/layout';
import type { HeapDescription } from '../toolkit/view/described-view';
import type { SemiSpace } from './semispace';

export function describeHeap(plan: SemiSpace): HeapDescription {
  const { spaces } = plan;
  const halves = spaces.copySpaces.map((space) => space.inRole(space === spaces.toSpace ? 'To-space' : 'From-space'));
  return {
    spaces: [...halves, spaces.large],
    states: ['free', 'allocated', 'being-forwarded', 'forwarded', 'grey', 'marked', 'dead'],
    facts: [...spaces.facts(), describeLayout(plan.layout)],
    cellFacts: (cell) => sideBitFacts(plan, cell),
    decode: (cell, offset, bytes) => decode(plan, cell, offset, bytes),
  };
}

/** In a large object, the low forwarding bit is the mark. */
function decode(plan: SemiSpace, cell: Address, offset: number, bytes: number): BitField[] | undefined {
  const { large } = plan.spaces;
  const fields = plan.copier.decode(cell, offset, bytes);
  if (!large.contains(cell)) return fields;
  const mark = { name: 'mark', width: 1, meaning: large.isMarked(cell) ? '1: marked' : '0: unmarked' };
  return fields?.map((field) => (field.name === 'forwarding bits' ? { ...field, ...mark } : field));
}

function sideBitFacts({ layout, gcByte, spaces }: SemiSpace, cell: Address): Fact[] {
  if (layout.gcByte !== undefined) return [];
  const place = `In the side table's byte at ${hex(gcByte.addressOf(cell))}.`;
  const note = spaces.toSpace.contains(cell)
    ? `${place} In to-space they may be left over from an earlier object; Prepare clears them.`
    : place;
  return [{ name: 'side bits', value: stateBits(gcByte.read(cell)), note }];
}

function describeLayout({ gcByte, forwardingWord, unifiedShift, minimumBytes }: Layout): Fact {
  const stores = unifiedShift === undefined ? 'two stores, the pointer first' : 'one store';
  return {
    name: 'GC byte',
    value: gcByte === undefined ? 'side table' : `at +${gcByte}`,
    note: `The forwarding word is at +${forwardingWord}, and publishing takes ${stores}. No object is under ${minimumBytes} bytes.`,
  };
}
