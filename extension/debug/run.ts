import { randomUUID } from 'node:crypto';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { EventEmitter, type DebugSession } from 'vscode';
import type { CustomRequests, InlineVerdict, TerminatedBody } from '../../protocol/adapter';
import type { HeapRequest, HeapRequests } from '../../protocol/heap';
import type { HeapStatus, NamedCell, Selection, ShownHeap } from '../../protocol/webview';
import type { HeapFocus, OpenHeap } from '../heap-focus';
import { Follower } from './follower';

/** A debug session, seen as a heap. */
export class Run implements OpenHeap {
  private readonly changed = new EventEmitter<void>();
  private readonly follower = new Follower(this);
  private verdictRequests = 0;
  /** A token for the stop at which the run is paused. */
  private stop: object | undefined;

  readonly onDidChange = this.changed.event;
  shown: ShownHeap;
  /** Empty unless paused. */
  verdicts: readonly InlineVerdict[] = [];

  constructor(readonly session: DebugSession) {
    // Not the session's id, which a restart keeps.
    this.shown = { id: randomUUID(), status: 'running', revision: 0, capabilities: [], namedCells: [] };
  }

  get isPaused(): boolean {
    return this.stop !== undefined;
  }

  async ask<Name extends keyof CustomRequests>(
    name: Name,
    args: CustomRequests[Name]['args'],
  ): Promise<CustomRequests[Name]['result']> {
    return this.session.customRequest(name, args);
  }

  async request<Name extends HeapRequest>(
    name: Name,
    args: HeapRequests[Name]['args'],
  ): Promise<HeapRequests[Name]['result']> {
    return this.session.customRequest(`tricolor/${name}`, args);
  }

  select(selection: Selection): void {
    this.follower.picked(selection);
    this.update({ selection });
  }

  /** What the panels are asked to dwell on, beside the selection. */
  show(change: Pick<ShownHeap, 'litSite' | 'storyOf' | 'zoom' | 'name'>): void {
    this.update(change);
  }

  progressed(
    event: string,
    { progressId: job, title, percentage = 0 }: DebugProtocol.ProgressStartEvent['body'],
  ): void {
    const { progress } = this.shown;
    if (event === 'progressEnd') return this.update({ progress: progress?.job === job ? undefined : progress });
    this.update({ progress: { job, title: title ?? progress?.title, fraction: percentage / 100 } });
  }

  stopped(): void {
    this.stop = {};
    this.verdicts = [];
    void this.loadVerdicts();
    void this.showStop();
  }

  leftStop(status: Exclude<HeapStatus, 'paused'>): void {
    this.stop = undefined;
    this.verdicts = [];
    this.update({ status: this.shown.status === 'ended' ? 'ended' : status });
  }

  ended({ failure = this.shown.failure }: TerminatedBody = {}): void {
    this.shown = { ...this.shown, failure, name: undefined };
    this.leftStop('ended');
  }

  /** `frameId` says which activation of a recursive function to describe. */
  async loadVerdicts(frameId?: number): Promise<void> {
    const ticket = ++this.verdictRequests;
    const reply = await this.atThisStop(this.ask('tricolor/inlineVerdicts', { frameId }));
    if (!reply || ticket !== this.verdictRequests) return;
    this.verdicts = reply.verdicts;
    this.update({ namedCells: namedCellsOf(reply.verdicts) });
  }

  /** The panels hear of a stop once the selection has caught up with it, lest they draw a cell's next occupant. */
  private async showStop(): Promise<void> {
    const { stop } = this;
    const before = this.shown.selection;
    const overview = await this.atThisStop(this.request('overview', {}));
    // A stop about a mere block does not take the user off the cell that they are following.
    const followed = overview?.focus?.cell === undefined ? await this.atThisStop(this.follower.find()) : undefined;
    if (this.stop !== stop) return;
    const selection = this.shown.selection === before ? (followed ?? overview?.focus) : this.shown.selection;
    if (selection !== followed) this.follower.picked(selection);
    const capabilities = overview?.capabilities ?? this.shown.capabilities;
    this.update({ status: 'paused', revision: this.shown.revision + 1, selection, capabilities });
  }

  /** Nothing, if the run has moved on meanwhile. A failure is left to the panels, which ask too and have room for it. */
  private async atThisStop<Result>(pending: Promise<Result>): Promise<Result | undefined> {
    const { stop } = this;
    const result = await pending.catch(() => undefined);
    return stop && this.stop === stop ? result : undefined;
  }

  private update(change: Partial<ShownHeap>): void {
    this.shown = { ...this.shown, ...change };
    this.changed.fire();
  }
}

/** Several frames may know one cell by one name. */
function namedCellsOf(verdicts: readonly InlineVerdict[]): NamedCell[] {
  const named = new Map<string, NamedCell>();
  for (const { variable: name, block, cell, state, freed } of verdicts) {
    if (!freed) named.set(`${name} ${cell}`, { name, block, cell, state });
  }
  return [...named.values()];
}

export function requirePausedRun(focus: HeapFocus): Run {
  const run = pausedRun(focus);
  if (!run) throw new Error('No script is paused. Open one and press F5.');
  return run;
}

export function pausedRun({ heap }: HeapFocus): Run | undefined {
  return heap instanceof Run && heap.isPaused ? heap : undefined;
}
