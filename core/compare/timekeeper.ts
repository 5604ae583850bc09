import type { Pause } from '../../protocol/compare/comparison';
import type { Moment } from '../../protocol/time';
import type { Machine } from '../machine/machine';
import { COSTS } from './costs';
import type { WorkMeter } from './work-meter';

type OpenPause = { -readonly [Key in keyof Pause]: Pause[Key] };

/**
 * Lays a run's costs out in time, as the script would feel them. The machine's clock will not do: it runs parallel and
 * concurrent threads one after the other.
 */
export class Timekeeper {
  readonly pauses: Pause[] = [];
  readonly spent = { script: 0, barriers: 0, lazy: 0, paused: 0, concurrent: 0, collector: 0 };
  private pause: OpenPause | undefined = undefined;
  private longestPhase = 0;
  /** The part of the current phase that lies in the pause: each thread's work, and its span. */
  private readonly workByThread = new Map<number, number>();
  private span = 0;
  private phase: string | undefined = undefined;
  private isWorldStopped = false;
  private clock = 0;
  private slice = 0;
  private eventsInSlice = { phase: 0, collection: 0 };

  constructor(
    private readonly machine: Machine,
    private readonly meter: WorkMeter,
  ) {}

  get elapsed(): number {
    const { script, barriers, lazy, paused } = this.spent;
    return script + barriers + lazy + paused;
  }

  beforeSlice(): void {
    const { scheduler, clock } = this.machine;
    this.slice = scheduler.slices;
    this.eventsInSlice = { phase: 0, collection: 0 };
    this.isWorldStopped &&= scheduler.isWorldStopping;
    if (scheduler.runnable.some(({ kind }) => kind === 'script')) this.endPause();
    else if (this.pause === undefined) this.beginPause({ clock: clock.now, slice: this.slice, legs: [] });
  }

  /** A collector raises one of these right after it stops the world. */
  milestone(point: 'phase' | 'collection', phase?: string): void {
    const { scheduler, clock } = this.machine;
    const moment = { clock: clock.now, slice: this.slice, legs: [{ point, count: ++this.eventsInSlice[point] }] };
    this.settle();
    this.endPhase();
    this.phase = phase;
    this.meter.beginPhase();
    if (this.isWorldStopped || !scheduler.isWorldStopping) return;
    this.isWorldStopped = true;
    // A pause that has cost nothing yet begins here, where the debugger has more to say than between two slices.
    if (this.pause === undefined || this.pause.length === 0) this.beginPause(moment);
    this.pause!.length += COSTS.worldStop;
    this.spent.collector += COSTS.worldStop;
  }

  /** Books what the running thread has spent. */
  settle(): void {
    const { spent, pause, machine } = this;
    const thread = machine.scheduler.running;
    const { script, barriers, collector, span } = this.meter.take();
    const ticks = machine.clock.now - this.clock;
    this.clock = machine.clock.now;
    if (thread === undefined) return;
    spent.collector += collector;
    if (thread.kind === 'script' || (thread.work.isMutator && pause === undefined)) {
      spent.script += script + (thread.kind === 'script' ? COSTS.tick * ticks : 0);
      spent.barriers += barriers;
      spent.lazy += collector;
    } else if (pause === undefined) {
      spent.concurrent += collector;
    } else if (collector > 0) {
      this.workByThread.set(thread.id, (this.workByThread.get(thread.id) ?? 0) + collector);
      this.span += span;
      pause.stalled ||= !this.isWorldStopped;
    }
  }

  endPause(): void {
    const { pause } = this;
    if (pause === undefined) return;
    this.endPhase();
    this.pause = undefined;
    if (pause.length === 0) return;
    this.pauses.push(pause);
    this.spent.paused += pause.length;
  }

  private beginPause(moment: Moment): void {
    const { cycles, definition } = this.machine;
    const scope = definition.generational ? cycles.scope : undefined;
    this.longestPhase = 0;
    this.pause = { start: this.elapsed, length: 0, collection: cycles.number, scope, stalled: false, moment };
  }

  /** Workers run side by side, so a phase lasts as long as the busiest takes, unless its work cannot be shared. */
  private endPhase(): void {
    const { pause, workByThread } = this;
    if (pause === undefined || workByThread.size === 0) return;
    const length = Math.max(Math.round(this.span), ...workByThread.values());
    pause.length += length;
    if (length > this.longestPhase) [this.longestPhase, pause.phase] = [length, this.phase];
    workByThread.clear();
    this.span = 0;
  }
}
