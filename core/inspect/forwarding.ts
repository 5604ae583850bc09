import { formatCount } from '../../protocol/format';
import type { Forwarding, Move } from '../../protocol/heap';
import type { HeapView } from '../collectors/view';
import { decodeAs } from '../collectors/word-layout';
import { type Address, hex, NULL } from '../heap/address';
import type { Machine } from '../machine/machine';
import { MOVE_LOG_ENTRIES, type MoveEntry } from '../machine/move-log';
import { describeRoot } from '../machine/roots';
import { ObjectInfo } from './object-info';
import type { Reachability } from './reachability';

const MAX_STALE_SLOTS = 50;

/** An object's chain of addresses, who raced for each move, and who has yet to hear of the last. */
export function describeForwarding(
  machine: Machine,
  view: HeapView,
  reachability: Reachability,
  object: ObjectInfo,
): Forwarding {
  const log = machine.moveLog!;
  const entries = log.entriesFor(object.id);
  const blockOf = (address: Address): string | undefined => {
    const block = view.blockContaining(address);
    return block && hex(block.address);
  };
  const cellOf = (address: Address): Move['fromCell'] =>
    machine.identities!.idAt(address) === object.id ? { cell: hex(address), block: blockOf(address)! } : undefined;

  const moves = entries.flatMap(({ kind, cycle, thread, from, to, words }): Move[] => {
    if (kind !== 'forwarded' && kind !== 'slid') return [];
    const decoded = words.map(({ before, after, copy }, index) => {
      const { name, layout } = machine.collector.headerWords![index];
      return { name, before: decodeAs(layout, before), after: decodeAs(layout, after), copy: decodeAs(layout, copy) };
    });
    const rivals = rivalsOf(
      machine,
      entries.filter((entry) => entry.cycle === cycle && entry.from === from),
    );
    const ends = { fromCell: cellOf(from), toCell: cellOf(to), fromBlock: blockOf(from), toBlock: blockOf(to) };
    return [
      {
        kind,
        collection: cycle,
        from: hex(from),
        to: hex(to),
        winner: machine.threadName(thread),
        rivals,
        words: decoded,
        ...ends,
      },
    ];
  });

  const stale = staleSlots(machine, reachability, object);
  return {
    object: object.label,
    ...cellOf(object.current)!,
    moves,
    incomplete: log.hasDroppedEntries
      ? `Only the run's last ${formatCount(MOVE_LOG_ENTRIES)} moves are on record.`
      : undefined,
    staleSlots: stale.slice(0, MAX_STALE_SLOTS),
    staleSlotCount: stale.length,
  };
}

/** Only then can a slot be stale, and only a trace of the whole heap finds those. */
export function mayHaveMoved({ moveLog }: Machine, id: number): boolean {
  return moveLog!.hasDroppedEntries || moveLog!.entriesFor(id).length > 0;
}

function rivalsOf(machine: Machine, entries: readonly MoveEntry[]): Move['rivals'] {
  const threads = new Set(entries.filter(({ kind }) => kind === 'lost' || kind === 'spun').map(({ thread }) => thread));
  return [...threads].map((id) => {
    const own = entries.filter(({ thread }) => thread === id);
    const copy = own.find(({ kind, to }) => kind === 'lost' && to !== NULL)?.to;
    const discarded = copy === undefined ? undefined : hex(copy);
    return { thread: machine.threadName(id), spun: own.some(({ kind }) => kind === 'spun'), discarded };
  });
}

function staleSlots(
  machine: Machine,
  reachability: Reachability,
  { id, current }: ObjectInfo,
): Forwarding['staleSlots'] {
  const isOld = (address: Address): boolean => address !== current && machine.identities!.current(address) === current;
  const roots = machine.roots().filter(({ object }) => isOld(object));
  const slots: Forwarding['staleSlots'][number][] = roots.map((root) => ({
    holder: describeRoot(machine.program, root),
    holds: hex(root.word),
  }));
  for (const { holder, slot } of mayHaveMoved(machine, id) ? reachability.staleSlotsTo(current) : []) {
    const owner = ObjectInfo.at(machine, holder)!;
    const { name, value } = owner.reference(slot);
    slots.push({ holder: `${owner.label}.${name}`, cell: hex(holder), holds: hex(value) });
  }
  return slots;
}
