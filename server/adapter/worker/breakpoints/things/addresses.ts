// Breakpoints on a place in memory, whatever comes to lie there: a block, or a few bytes.
import { type Address, hex, NULL, WORD_BYTES } from '../../../../../core/heap/address';
import { cellContaining } from '../../../../../core/inspect/cells';
import { ObjectInfo } from '../../../../../core/inspect/object-info';
import type { Machine } from '../../../../../core/machine/machine';
import { BOOT_IMAGE, globalAt } from '../../../../../core/machine/roots';
import { CELL_FIELDS } from '../../../../../core/query/event-fields';
import { slotContaining } from '../../../../../core/query/objects';
import { QueryError } from '../../../../../core/query/query-error';
import { word } from '../../../../../core/query/values';
import { byRunningThread, Culprit } from './culprit';
import { endsPieceOfWork, eventAt, events, everyPoint, type Happening, type ThingKind, type Watcher } from './thing';

/** They are compared at every point of the run. */
export const MAX_WATCHED_BYTES = 256;

function checkRange({ memory }: Machine, start: number, bytes: number, first: Address): void {
  if (start >= first && start + bytes <= memory.size) return;
  const outside = start < first ? start : Math.max(start, memory.size);
  throw new QueryError(`0x${outside.toString(16)} is not between ${hex(first)} and ${hex(memory.size - 1)}.`);
}

/** Any address in the block names it. */
function onBlock(watcher: (machine: Machine, address: Address) => Watcher): ThingKind {
  return {
    examples: '0x4000',
    fields: ['block'],
    watcher(machine, target) {
      if (!/^0x[\da-f]+$/i.test(target)) return undefined;
      checkRange(machine, Number(target), 1, machine.heapStart);
      return watcher(machine, Number(target));
    },
  };
}

export const SWEPT = onBlock((machine, address) => ({
  watch: events('sweep'),
  contextAt(point) {
    const event = eventAt(point, 'sweep');
    if (event === undefined) return undefined;
    const view = machine.collector.view();
    const block = view.blockContaining(event.block);
    if (block === undefined || address < block.address || address >= block.address + block.bytes) return undefined;
    const sentence = `Block ${hex(block.address)} is about to be swept ${byRunningThread(machine)}.`;
    return { ...event, words: () => ({ heading: `block ${hex(block.address)} swept`, sentence }) };
  },
}));

/** The counterpart of a sweep, for a collector that copies a block's objects out and gives it up whole. */
export const EMPTIED = onBlock((machine, address) => {
  const identities = machine.identities!;
  const culprit = new Culprit(machine);
  /** The block's first object or stale copy at the last look, and how many objects there had been by then. */
  let last = { block: NULL, cell: NULL, id: 0 };
  let allocations = 0;
  const look = (): void => {
    const block = machine.collector.view().blockContaining(address);
    const cell = block ? identities.firstIn(block.address, block.address + block.bytes) : NULL;
    last = { block: block?.address ?? NULL, cell, id: identities.idAt(cell) };
  };
  return {
    watch: events('phase', 'collection-end'),
    reset() {
      look();
      allocations = machine.counts.allocations;
      culprit.reset();
    },
    contextAt(point) {
      if (!endsPieceOfWork(point)) return undefined;
      const { block, cell, id } = last;
      if (cell === NULL || identities.idAt(cell) !== id) look();
      // It may have been emptied and allocated in again within one slice.
      const isEmptied = cell !== NULL && (last.cell === NULL || (last.id > allocations && holdsOnlyNewer()));
      const sentence = isEmptied && `Block ${hex(block)} has been emptied ${culprit.describe(point)}.`;
      allocations = machine.counts.allocations;
      culprit.pass();
      if (!sentence) return undefined;
      return { kind: 'emptied', block, words: () => ({ heading: `block ${hex(block)} emptied`, sentence }) };
    },
  };

  function holdsOnlyNewer(): boolean {
    const { address: start, bytes } = machine.collector.view().blockContaining(address)!;
    return machine.host.objectsIn(start, start + bytes).every((cell) => identities.idAt(cell) > allocations);
  }
});

/** Collectors write to memory directly, so a change is found by comparing: at each statement, event and slice's end. */
export const CHANGED: ThingKind = {
  examples: '0x4020 for a word, or 0x4020+4 for so many bytes',
  fields: [...CELL_FIELDS, 'old', 'new'],
  watcher(machine, target) {
    const [, digits, length = WORD_BYTES] = /^(0x[\da-f]+)(?:\s*\+\s*(\d+))?$/i.exec(target) ?? [];
    if (digits === undefined) return undefined;
    const [start, bytes] = [Number(digits), Number(length)];
    if (bytes < 1 || bytes > MAX_WATCHED_BYTES)
      throw new QueryError(`A breakpoint can watch from 1 to ${MAX_WATCHED_BYTES} bytes.`);
    checkRange(machine, start, bytes, BOOT_IMAGE);
    const now = machine.memory.u8.subarray(start, start + bytes);
    const last = now.slice();
    const culprit = new Culprit(machine);
    return {
      watch: everyPoint(machine),
      reset() {
        last.set(now);
        culprit.reset();
      },
      contextAt(point) {
        let offset = 0;
        while (offset < bytes && now[offset] === last[offset]) offset++;
        const happening = offset < bytes ? changeAt(machine, start, last, offset, culprit.describe(point)) : undefined;
        if (happening) last.set(now);
        culprit.pass();
        return happening;
      },
    };
  },
};

/** Of the watched bytes, the word in which the first change lies. */
function changeAt(machine: Machine, start: Address, last: Uint8Array, offset: number, who: string): Happening {
  const wordStart = start + offset - ((start + offset) % WORD_BYTES);
  const [from, to] = [Math.max(wordStart, start), Math.min(wordStart + WORD_BYTES, start + last.length)];
  const valueOf = (bytes: Uint8Array): bigint => bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
  const [before, after] = [last.subarray(from - start, to - start), machine.memory.u8.subarray(from, to)].map(valueOf);
  const lowHalf = (value: bigint): number => Number(BigInt.asUintN(32, value));
  const { block, address: cell } = cellContaining(machine.collector.view(), from) ?? {};
  return {
    kind: 'changed',
    cell,
    block: block?.address,
    change: { field: '', old: word(lowHalf(before)), new: word(lowHalf(after)) },
    words() {
      const [old, value] = [before, after].map((shown) => `0x${shown.toString(16)}`);
      const owner = ownerOf(machine, start + offset, cell);
      return {
        heading: `${hex(from)} = ${value}`,
        sentence: `${hex(from)}${owner ? ` (${owner})` : ''} has been changed from ${old} to ${value} ${who}.`,
      };
    },
  };
}

function ownerOf(machine: Machine, address: Address, cell: Address | undefined): string | undefined {
  if (address < machine.heapStart) return globalAt(machine.program, address)?.name;
  const object = cell === undefined ? undefined : ObjectInfo.at(machine, cell);
  if (object === undefined) return undefined;
  const label = object.current === object.address ? object.label : `the stale copy of ${object.label}`;
  if (address < object.address + machine.objects.model.headerBytes) return `the header of ${label}`;
  const slot = slotContaining(object, address);
  return slot ? `${label}.${slot.name}` : `the cell of ${label}`;
}
