// Leads the user through one tour at a time.
import { type Disposable, type Uri, window } from 'vscode';
import type { ShownTour } from '../../protocol/tour';
import { stopRunsOf } from '../debug/runs';
import type { HeapFocus } from '../heap-focus';
import { messageOf } from '../message';
import type { Panels } from '../panels/panels';
import { showInFirstColumn } from '../scripts';
import { type ListedTour, listTours } from './catalog';
import type { Copies } from './copies';
import { TourRun } from './tour-run';
import { TourView } from './tour-view';

interface Place {
  readonly listed: ListedTour;
  readonly sequel: ListedTour | undefined;
  readonly index: number;
}

export class Guide implements Disposable {
  private readonly view: TourView;
  /** Where the user has asked to be. Without one, no tour is on. */
  private place: Place | undefined;
  private current: { readonly listed: ListedTour; readonly tourRun: TourRun } | undefined;
  private isMoving = false;
  private problem: string | undefined;

  constructor(
    private readonly copies: Copies,
    private readonly focus: HeapFocus,
    private readonly panels: Panels,
    extensionUri: Uri,
  ) {
    this.view = new TourView(this, extensionUri);
  }

  get shown(): ShownTour | undefined {
    if (!this.place) return undefined;
    const { listed, sequel, index } = this.place;
    const run = this.isMoving ? 'moving' : (this.current?.tourRun.whereabouts ?? 'ended');
    return { tour: listed.tour, index, run, sequel: sequel?.tour.title, problem: this.problem };
  }

  /** Without a script's name, a picker asks. */
  async take(script?: string): Promise<void> {
    const tours = await listTours(this.copies.originals);
    const listed = tours.find((each) => each.script === script) ?? (await pickTour(tours));
    if (listed) await this.headFor({ listed, sequel: tours.at(tours.indexOf(listed) + 1), index: 0 });
  }

  async takeSequel(): Promise<void> {
    if (this.place?.sequel) await this.take(this.place.sequel.script);
  }

  async goToStop(index: number): Promise<void> {
    if (this.place?.listed.tour.stops[index]) await this.headFor({ ...this.place, index });
  }

  async end(): Promise<void> {
    if (this.place) await this.headFor(undefined);
  }

  dispose(): void {
    this.view.dispose();
  }

  /** Clicks may come faster than the run can move, and only the last counts. */
  private async headFor(place: Place | undefined): Promise<void> {
    this.place = place;
    this.problem = undefined;
    if (this.isMoving) return this.view.update();
    this.isMoving = true;
    this.view.update();
    let reached: Place | undefined;
    do {
      reached = this.place;
      await this.travel(reached).catch((error) => (this.problem = messageOf(error)));
    } while (reached !== this.place);
    this.isMoving = false;
    this.view.update();
  }

  private async travel(place: Place | undefined): Promise<void> {
    if (!place) {
      this.panels.takeBack();
      await this.view.close();
      return this.leaveRun();
    }
    await this.view.open();
    const tourRun = await this.runFor(place.listed);
    await showInFirstColumn(tourRun.run.session.configuration.program, { preserveFocus: true });
    this.focus.follow(tourRun.run);
    await this.view.keepingFocus(async () => {
      await tourRun.goTo(place.index);
      for (const kind of ['blockMap', place.listed.tour.stops[place.index].panel] as const)
        await this.panels.lend(kind);
    });
  }

  /** A run that the user has moved starts afresh: they may have changed its schedule, script or collector too. */
  private async runFor(listed: ListedTour): Promise<TourRun> {
    const program = await this.copies.unedited(listed.script);
    const last = this.current?.tourRun;
    if (
      last?.whereabouts === 'here' &&
      this.current?.listed === listed &&
      last.run.session.configuration.program === program
    )
      return last;
    await this.leaveRun();
    // Such as the first collection, or the session that Switch Collector puts in the place of ours.
    await stopRunsOf((other) => this.copies.has(other));
    await showInFirstColumn(program, { preserveFocus: true });
    const tourRun = await TourRun.start(listed.tour, program, this.focus, this.panels);
    tourRun.run.onDidChange(() => this.view.update());
    this.current = { listed, tourRun };
    return tourRun;
  }

  private async leaveRun(): Promise<void> {
    const { current } = this;
    this.current = undefined;
    await current?.tourRun.stop();
  }
}

async function pickTour(tours: readonly ListedTour[]): Promise<ListedTour | undefined> {
  const items = tours.map((listed) => {
    const { title, summary, stops } = listed.tour;
    return { label: title, description: `${stops.length} stops`, detail: summary, listed };
  });
  return (await window.showQuickPick(items, { title: 'Take a Guided Tour', matchOnDetail: true }))?.listed;
}
