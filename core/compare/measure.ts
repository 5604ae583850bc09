import { type Figure, type Measurement, NOT_APPLICABLE } from '../../protocol/compare/comparison';
import type { GcEvent } from '../machine/events';
import { Machine, type Run } from '../machine/machine';
import type { Trait } from '../machine/meter';
import { HeapSamples } from './heap-samples';
import { percentiles, toList, utilisationCurve } from './pause-statistics';
import { Timekeeper } from './timekeeper';
import { traitsOf } from './traits';
import { WorkMeter } from './work-meter';

const EVENTS = ['allocate', 'mark', 'phase', 'collection', 'collection-end'];

/** A run with its costs counted. It has the digest of a plain one. */
export class MeasuredRun {
  readonly machine: Machine;
  private readonly meter = new WorkMeter();
  private readonly traits: ReadonlySet<Trait>;
  private readonly time: Timekeeper;
  private readonly samples: HeapSamples;

  constructor(run: Run, print: (line: string) => void) {
    const observer = { print, log: () => {}, event: (event: GcEvent) => this.hear(event) };
    this.machine = new Machine(run, observer, { identities: true, meter: this.meter });
    this.traits = traitsOf(this.machine);
    this.meter.assume(this.traits);
    this.time = new Timekeeper(this.machine, this.meter);
    this.samples = new HeapSamples(this.machine);
    // A barrier with no slow path may still raise the event, for the debugger to stop at.
    const maySlowDown = run.definition.traits === undefined || this.traits.has('slow-paths');
    this.machine.watch({ events: new Set([...EVENTS, ...(maySlowDown ? ['barrier'] : [])]), statements: new Set() });
  }

  /** The machine's outcome says how it ended. */
  run(): Measurement {
    const { machine, time } = this;
    while (machine.outcome === undefined) {
      time.beforeSlice();
      machine.runSlice();
      time.settle();
    }
    time.endPause();
    return this.summarize();
  }

  private hear(event: GcEvent): void {
    const { meter, time, machine } = this;
    switch (event.kind) {
      case 'allocate':
        return meter.allocated(machine.objects.bytesOf(event.cell));
      case 'mark':
        return meter.marked(machine.objects.bytesOf(event.cell));
      case 'barrier':
        return meter.tookSlowPath();
      case 'phase':
        return time.milestone('phase', event.phase.name);
      case 'collection':
        return time.milestone('collection');
      case 'collection-end':
        time.settle();
        this.samples.takeIfDue();
        // A view may run code that reports, and looking costs nothing.
        meter.take();
    }
  }

  private summarize(): Measurement {
    const { samples, traits } = this;
    const { cycles, definition } = this.machine;
    const { pauses, spent, elapsed } = this.time;
    const { bytes, barriers, rememberedSets: sets } = this.meter;
    const isUnknown = definition.traits === undefined && cycles.completed === 0;
    const given = (trait: Trait, count: number): Figure =>
      count > 0 || traits.has(trait) ? count : isUnknown ? null : NOT_APPLICABLE;
    const hasBarrier = traits.has('load-barrier') || traits.has('store-barrier');
    const ofSets = (value: number): Figure =>
      sets.count > 0 ? value : traits.has('remembers') ? null : NOT_APPLICABLE;
    const percentile = percentiles(pauses);
    return {
      figures: {
        collections: cycles.completed,
        pauses: pauses.length,
        shortestPause: percentile(0),
        lowerQuartilePause: percentile(25),
        medianPause: percentile(50),
        upperQuartilePause: percentile(75),
        p95Pause: percentile(95),
        longestPause: percentile(100),
        elapsed,
        scriptTime: spent.script,
        barrierTime: hasBarrier || spent.barriers > 0 ? spent.barriers : NOT_APPLICABLE,
        lazyTime: spent.lazy,
        pausedTime: spent.paused,
        concurrentWork: given('concurrent', spent.concurrent),
        collectorWork: spent.collector,
        allocatedBytes: bytes.allocated,
        markedBytes: given('marks', bytes.marked),
        copiedBytes: given('copies', bytes.copied),
        sweptBytes: given('sweeps', bytes.swept),
        // A weak handle's barrier comes with no access, and one access may take two slow paths.
        barrierFastPaths: hasBarrier ? Math.max(0, barriers.accesses - barriers.slowPaths) : NOT_APPLICABLE,
        barrierSlowPaths: given('slow-paths', barriers.slowPaths),
        meanRememberedSet: ofSets(sets.total / sets.count),
        largestRememberedSet: ofSets(sets.largest),
        fragmentation: samples.blockBytes > 0 ? 1 - samples.keptBytes / samples.blockBytes : null,
        floatingGarbageBytes: samples.count > 0 ? samples.floatingBytes / samples.count : null,
        heapSamples: samples.count,
      },
      rememberedUnit: sets.unit,
      pauses: toList(pauses, elapsed),
      mmu: utilisationCurve(pauses, elapsed),
    };
  }
}
