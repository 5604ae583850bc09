import { type Address, type BitRow, formatBytes, type HeapDescription, NULL, WORD_BYTES } from '../../api';
import type { GenCopy } from './gencopy';
import { BARRIER } from './options';

export function describeHeap(plan: GenCopy): HeapDescription {
  const { heap, host, copier } = plan;
  const { nursery, mature, fromSpace } = heap;
  const remembered: { object: Address; slot: Address }[] = [];
  plan.forEachRemembered((object, start, end) => {
    for (let slot = start; slot < end; slot += WORD_BYTES) remembered.push({ object, slot });
  });
  const note = 'The old slots that the next eden collection will treat as roots.';
  return {
    spaces: [nursery, mature.inRole('Mature'), fromSpace.inRole('From-space'), heap.large],
    states: ['free', 'allocated', 'being-forwarded', 'forwarded', 'grey', 'marked', 'dead'],
    tables: [barrierRow(plan)],
    workLists: [{ name: 'remembered slots', note, length: remembered.length, at: (index) => remembered[index] }],
    facts: [
      {
        name: 'nursery',
        value: `${formatBytes(nursery.cursor - nursery.start)} of ${formatBytes(nursery.end - nursery.start)}`,
        note: `When it is full, the collection will be ${heap.isFullDue ? 'a full one: little room is left' : 'an eden one'}.`,
      },
      {
        name: 'remembered slots',
        value: `${remembered.length}`,
        note: `By the ${host.option(BARRIER)} barrier. ${note}`,
      },
      ...heap.facts(),
    ],
    decode: (cell, offset, bytes) => copier.decode(cell, offset, bytes),
  };
}

/** Set for an object if any entry is, from its header to its last reference. A trace starts by clearing them all. */
function barrierRow({ barrier: { table }, heap, host, hasTraceBegun }: GenCopy): BitRow {
  const isSet = (cell: Address): boolean =>
    !hasTraceBegun && heap.holdsObject(cell) && table.next(cell, host.objects.referencesEnd(cell)) !== NULL;
  return { name: table.name, note: table.note, covers: table.covers, isSet };
}
