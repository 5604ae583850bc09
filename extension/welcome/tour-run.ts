// The debug session beneath a tour. It moves by jumps, which pass over the user's breakpoints and leave them as they are.
import path from 'node:path';
import { debug, type Disposable } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import type { Moment } from '../../protocol/time';
import type { ShownTour, Tour } from '../../protocol/tour';
import { stopRun } from '../debug/restart';
import { Run } from '../debug/run';
import { makeWayFor } from '../debug/runs';
import type { HeapFocus } from '../heap-focus';
import type { Panels } from '../panels/panels';

export class TourRun {
  private moments: readonly Moment[] = [];
  /** Of the last stop that the tour itself made. */
  private revision = 0;

  private constructor(
    readonly run: Run,
    private readonly tour: Tour,
  ) {}

  /** Resolves with the run paused before its first statement. */
  static async start(tour: Tour, program: string, focus: HeapFocus, panels: Panels): Promise<TourRun> {
    await makeWayFor('The tour');
    const before = focus.heap;
    let run: Run | undefined;
    const watching = focus.onDidChange(() => {
      const { heap } = focus;
      if (run || heap === before || !(heap instanceof Run) || heap.session.configuration.program !== program) return;
      panels.leaveToCaller((run = heap));
    });
    const configuration = { type: DEBUG_TYPE, request: 'launch', name: path.basename(program), program };
    try {
      // The Run and Debug view would cover the tour's text.
      const options = { suppressDebugView: true, suppressSaveBeforeStart: true };
      await debug.startDebugging(undefined, { ...configuration, stopOnEntry: true }, options);
    } finally {
      watching.dispose();
    }
    if (!run) throw new Error("The tour's script did not start.");
    const started = new TourRun(run, tour);
    await started.arrive();
    ({ moments: started.moments } = await run.ask('tricolor/locate', { landmarks: tour.stops.map(({ at }) => at) }));
    return started;
  }

  get whereabouts(): Exclude<ShownTour['run'], 'moving'> {
    const { status, revision } = this.run.shown;
    if (status === 'ended') return 'ended';
    return status === 'paused' && revision === this.revision ? 'here' : 'elsewhere';
  }

  async goTo(index: number): Promise<void> {
    const { run } = this;
    const { select, zoom } = this.tour.stops[index];
    await run.request('jump', { moment: this.moments[index] });
    await this.arrive();
    run.select(await run.request('find', { text: select }));
    run.show({ zoom: { level: zoom, revision: this.revision } });
  }

  stop(): Promise<void> {
    return stopRun(this.run);
  }

  /** Waits for the stop after the tour's last. */
  private async arrive(): Promise<void> {
    const { run } = this;
    let watching: Disposable | undefined;
    await new Promise<void>((resolve) => {
      const look = (): void => void ((run.shown.status === 'ended' || run.shown.revision > this.revision) && resolve());
      watching = run.onDidChange(look);
      look();
    });
    watching?.dispose();
    if (run.shown.status === 'ended') throw new Error('The run ended on the way.');
    this.revision = run.shown.revision;
  }
}
