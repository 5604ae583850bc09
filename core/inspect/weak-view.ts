import type { Fact, WeakEntry, WeakPhase } from '../../protocol/heap';
import type { HeapView } from '../collectors/view';
import { type Address, hex, NULL } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { Machine } from '../machine/machine';
import type { Fate } from '../weak/fate-log';
import { handleName } from '../weak/handles';
import { BLOCK_ENTRIES } from '../weak/oop-storage';
import { isObjectPhase, isTablePhase, WEAK_PHASES, type WeakPhaseName } from '../weak/phases';
import { FATES } from '../weak/reasons';
import { kindOfType } from '../weak/reference-kinds';
import { ObjectInfo } from './object-info';

/** An entry as it stands, as it was last decided, or both. */
interface Row {
  readonly entry: number;
  readonly object?: Address;
  readonly fate?: Fate;
}

/** The weak phases and their entries, for one stop. */
export class WeakView {
  private readonly rows = new Map<WeakPhaseName, Row[]>();

  constructor(
    private readonly machine: Machine,
    private readonly view: HeapView,
  ) {}

  status(): string {
    const { cycles, weak } = this.machine;
    if (cycles.number === 0) return 'no collection yet';
    if (!cycles.isRunning) return `after collection ${cycles.number}`;
    if (weak.ledger.phase !== undefined) return `collection ${cycles.number} · phase ${weak.ledger.phase}`;
    return `collection ${cycles.number} · weak processing ${weak.ledger.hasReached('vm') ? 'is done' : 'is yet to come'}`;
  }

  phases(): WeakPhase[] {
    return this.machine.weak.phaseNames.map((name) => ({
      ...WEAK_PHASES[name],
      kind: this.kindOf(name),
      status: this.statusOf(name),
      counts: this.countsOf(name),
      entryCount: this.rowsOf(name).length,
    }));
  }

  entries(phase: WeakPhaseName, start: number, count: number): WeakEntry[] {
    return this.rowsOf(phase)
      .slice(start, start + count)
      .map((row) => ({ name: entryName(phase, row.entry), ...this.objectOf(row), ...this.fateOf(phase, row) }));
  }

  private kindOf(phase: WeakPhaseName): string {
    if (!isTablePhase(phase)) return 'references';
    return this.machine.weak.processorPhases.isSerial(phase) ? 'serial' : 'OopStorage';
  }

  private statusOf(phase: WeakPhaseName): WeakPhase['status'] {
    const { ledger, gang } = this.machine.weak;
    if (!ledger.hasReached(phase)) return 'waiting';
    if (isTablePhase(phase)) {
      const position = gang.phases.index(phase);
      return gang.workers.some(({ state }) => state.next <= position) && !this.isSettled(phase) ? 'running' : 'done';
    }
    if (ledger.phase === undefined) return 'done';
    return (ledger.phase === phase && !gang.isAtWork) || !this.isSettled(phase) ? 'running' : 'done';
  }

  private isSettled(phase: WeakPhaseName): boolean {
    return this.rowsOf(phase).every((row) => this.fateOf(phase, row).fate !== 'pending');
  }

  private countsOf(phase: WeakPhaseName): Fact[] {
    const { ledger, processorPhases, gang, queue } = this.machine.weak;
    const { visited, cleared, skipped, updated, resurrected } = ledger.countsOf(phase);
    const fact = (name: string, value: number, note: string): Fact => ({ name, value: `${value}`, note });
    const counts = [
      fact('visited', visited, 'Entries whose fate has been decided.'),
      ...(phase === 'finalizers'
        ? [
            fact('resurrected', resurrected, 'Dead objects kept for their finalizers.'),
            fact('queued', queue.length, 'Finalizers that are due and have not started.'),
          ]
        : [
            fact('cleared', cleared, 'Entries whose objects were found dead.'),
            fact('skipped', skipped, isTablePhase(phase) ? 'Entries that were null.' : 'Dead reference objects.'),
          ]),
      fact('updated', updated, 'Entries that took a new address.'),
    ];
    if (!isTablePhase(phase)) return counts;
    counts.push(fact('index', processorPhases.index(phase), `The place of ${processorPhases.description(phase)}.`));
    if (processorPhases.isSerial(phase)) return counts;
    return [
      ...counts,
      fact('blocks', processorPhases.oopStorage(phase).blockCount, `Of ${BLOCK_ENTRIES} entries each.`),
      fact('workers', visited > 0 || gang.isAtWork ? gang.task.workers : 0, 'The threads that share the blocks.'),
    ];
  }

  private rowsOf(phase: WeakPhaseName): Row[] {
    if (!this.rows.has(phase)) {
      const { weak, cycles } = this.machine;
      const rows = new Map<number, Row>(this.present(phase).map((row) => [row.entry, row]));
      // Only its owner takes an entry out of a storage, and then it is of no more interest.
      const showsRemoved = phase !== 'jni' && phase !== 'vm';
      for (const fate of weak.ledger.log?.of(phase) ?? []) {
        const row = rows.get(fate.entry);
        if (row || (showsRemoved && fate.cycle === cycles.number))
          rows.set(fate.entry, { entry: fate.entry, ...row, fate });
      }
      this.rows.set(
        phase,
        [...rows.values()].sort((a, b) => a.entry - b.entry),
      );
    }
    return this.rows.get(phase)!;
  }

  private present(phase: WeakPhaseName): Row[] {
    const { weak } = this.machine;
    if (isTablePhase(phase)) return weak.tables[phase].entries();
    if (phase === 'finalizers') return weak.finalizers.entries();
    return (phase === 'ephemerons' ? weak.ephemerons : weak.references[phase]).members().flatMap((address) => {
      const holder = ObjectInfo.at(this.machine, address);
      return holder?.referenceKind ? { entry: holder.id, object: holder.reference(0).value } : [];
    });
  }

  private objectOf({ object = NULL, fate }: Row): Pick<WeakEntry, 'object' | 'cell' | 'block'> {
    const { program } = this.machine;
    const found = ObjectInfo.at(this.machine, object || (fate?.address ?? NULL));
    if (found && (object !== NULL || found.id === fate!.objectId)) {
      const block = this.view.blockContaining(found.current);
      return { object: found.label, ...(block && { cell: hex(found.current), block: hex(block.address) }) };
    }
    if (fate === undefined || fate.objectId === NO_IDENTITY) return {};
    const type = program.types[fate.objectType]?.name ?? kindOfType(fate.objectType) ?? 'object';
    return { object: `#${fate.objectId} ${type}` };
  }

  private fateOf(phase: WeakPhaseName, { fate }: Row): Pick<WeakEntry, 'fate' | 'why'> {
    const { cycles, weak } = this.machine;
    if (fate?.cycle === cycles.number) return { fate: FATES[fate.reason][0], why: FATES[fate.reason][1] };
    const isComing = cycles.isRunning && (weak.ledger.phase !== undefined || !weak.ledger.hasReached(phase));
    return {
      fate: 'pending',
      why: isComing ? 'This collection has yet to visit it.' : 'No collection has visited it.',
    };
  }
}

function entryName(phase: WeakPhaseName, entry: number): string {
  if (isObjectPhase(phase)) return `#${entry} ${phase.slice(0, -1)}`;
  return phase === 'finalizers' ? `finalizer ${entry}` : handleName(entry);
}
