import { WORD_BYTES } from '../heap/address';
import type { Meter, Trait } from '../machine/meter';
import { COSTS } from './costs';

/** The cost of what one thread has done. */
interface Spending {
  script: number;
  barriers: number;
  collector: number;
  /** The time that the collector's part would take with any number of threads. */
  span: number;
}

function nothingSpent(): Spending {
  return { script: 0, barriers: 0, collector: 0, span: 0 };
}

/** Counts a run's work, and prices it. */
export class WorkMeter implements Meter {
  readonly bytes = { allocated: 0, marked: 0, copied: 0, swept: 0 };
  readonly barriers = { accesses: 0, slowPaths: 0 };
  readonly rememberedSets = { count: 0, total: 0, largest: 0, unit: undefined as string | undefined };
  private spending = nothingSpent();
  /** How many threads the shared work list could keep busy. */
  private width = Infinity;
  private hasLoadBarrier = false;
  private hasStoreBarrier = false;
  private isInCensus = false;

  assume(traits: ReadonlySet<Trait>): void {
    this.hasLoadBarrier = traits.has('load-barrier');
    this.hasStoreBarrier = traits.has('store-barrier');
  }

  /** What has been spent since the last call. */
  take(): Spending {
    const { spending } = this;
    this.spending = nothingSpent();
    return spending;
  }

  beginPhase(): void {
    this.width = Infinity;
  }

  allocated(bytes: number): void {
    this.bytes.allocated += bytes;
    this.spending.script += COSTS.allocatedWord * Math.ceil(bytes / WORD_BYTES);
  }

  loadedReference(): void {
    this.access(this.hasLoadBarrier);
  }

  storedReference(): void {
    this.access(this.hasStoreBarrier);
  }

  beginCensus(): void {
    this.isInCensus = true;
  }

  /** Gives back what the script's thread is charged for these ticks. */
  endCensus(ticks: number): void {
    this.isInCensus = false;
    this.spending.script -= COSTS.tick * ticks;
  }

  tookSlowPath(): void {
    this.barriers.slowPaths++;
    this.spending.barriers += COSTS.barrierSlowPath;
  }

  marked(bytes: number): void {
    this.bytes.marked += bytes;
    this.charge(COSTS.markedObject);
  }

  copied(bytes: number): void {
    this.bytes.copied += bytes;
    this.charge(COSTS.copiedObject + COSTS.copiedWord * Math.ceil(bytes / WORD_BYTES));
  }

  scanned(slots: number, waiting?: number): void {
    if (waiting !== undefined) this.width = 1 + waiting;
    this.charge(COSTS.scannedObject + COSTS.scannedSlot * slots);
  }

  swept(bytes: number, entries: number): void {
    // A census that stops allocation sweeps the current blocks again to resume it.
    if (this.isInCensus) return;
    this.bytes.swept += bytes;
    this.charge(COSTS.sweptEntry * entries);
  }

  remembered(entries: number, unit: string): void {
    const sets = this.rememberedSets;
    sets.count++;
    sets.total += entries;
    sets.largest = Math.max(sets.largest, entries);
    sets.unit = unit;
  }

  private access(hasBarrier: boolean): void {
    this.spending.script += COSTS.referenceAccess;
    if (!hasBarrier) return;
    this.barriers.accesses++;
    this.spending.barriers += COSTS.barrierTest;
  }

  private charge(units: number): void {
    this.spending.collector += units;
    this.spending.span += units / this.width;
  }
}
