import type { DebugProtocol } from '@vscode/debugprotocol';
import { type Point, type SievedWatch, watchAll } from '../../../../core/history/points';
import { DEFAULT_FILTERS } from '../../capabilities';
import type { Debugger } from '../debugger';
import type { Output } from '../output';
import { bind, type Wanted } from './bind';
import { EVENT_PREFIX, ForAnotherRun } from './things/names';
import { type Hit, queryProblem, type Trigger } from './trigger';

/** The client replaces one group at a time. */
type Group = 'filters' | 'functions' | 'data' | `file ${string}`;

interface Breakpoint extends Hit {
  readonly wanted: Wanted;
  /** Before the launch there is neither. */
  trigger?: Trigger;
  problem?: string;
}

const NO_HITS: readonly Hit[] = [];

/** Every breakpoint of a session, and which of them want to stop at a point of the run. */
export class Breakpoints {
  private readonly groups = new Map<Group, Breakpoint[]>();
  private bound: readonly (Breakpoint & { readonly trigger: Trigger })[] = [];
  /** The client has not asked for these, and knows nothing of them. */
  private readonly defaults: readonly Breakpoint[];
  private nextId = 1;

  constructor(private readonly state: Debugger) {
    this.defaults = DEFAULT_FILTERS.map((name) => this.create({ name: EVENT_PREFIX + name }));
    this.groups.set('filters', [...this.defaults]);
  }

  get watch(): SievedWatch {
    return watchAll(...this.bound.map(({ trigger }) => trigger.watch));
  }

  /** Leaves out the logpoints. */
  get watchForStops(): SievedWatch {
    return watchAll(...this.bound.flatMap(({ trigger }) => (trigger.onlyLogs ? [] : trigger.watch)));
  }

  get counters(): Trigger[] {
    return this.bound.flatMap(({ trigger }) => (trigger.isCounted ? trigger : []));
  }

  /** A breakpoint that is sent again unchanged keeps its id and its hit count. */
  replace(group: Group, all: readonly Wanted[]): DebugProtocol.Breakpoint[] {
    const old = [...(this.groups.get(group) ?? [])];
    const breakpoints = all.map((wanted) => {
      const same = old.findIndex((breakpoint) => JSON.stringify(breakpoint.wanted) === JSON.stringify(wanted));
      return same < 0 ? this.create(wanted) : old.splice(same, 1)[0];
    });
    this.groups.set(group, breakpoints);
    this.reindex();
    return breakpoints.map((breakpoint) => this.describe(breakpoint));
  }

  /** Binds each to the run that has just been launched, and tells the client. */
  bindAll(): void {
    for (const breakpoint of [...this.groups.values()].flat()) {
      this.bind(breakpoint);
      if (!this.defaults.includes(breakpoint))
        this.state.mailbox.emit('breakpoint', { reason: 'changed', breakpoint: this.describe(breakpoint) });
    }
    this.reindex();
  }

  /** Asks every one, so that each can log to `output`. */
  hitsAt(point: Point, output?: Output): readonly Hit[] {
    let hits = NO_HITS;
    for (const { id, reason, trigger } of this.bound)
      if (trigger.stopsAt(point, output)) hits = [...hits, { id, reason, report: trigger.report }];
    return hits;
  }

  /** The run has been moved. The player sees to those that it counts. */
  reset(): void {
    for (const { trigger } of this.bound) if (!trigger.isCounted) trigger.reset();
  }

  private create(wanted: Wanted): Breakpoint {
    const reason = 'line' in wanted ? 'breakpoint' : 'function breakpoint';
    const breakpoint: Breakpoint = { id: this.nextId++, reason, wanted };
    if (this.state.execution) this.bind(breakpoint);
    return breakpoint;
  }

  private bind(breakpoint: Breakpoint): void {
    const { wanted } = breakpoint;
    const { noDebug } = this.state.launched;
    breakpoint.trigger = breakpoint.problem = undefined;
    try {
      breakpoint.trigger = bind(this.state, wanted);
    } catch (error) {
      breakpoint.problem = queryProblem(error);
      if (noDebug || error instanceof ForAnotherRun) return;
      const name = 'line' in wanted ? `on line ${wanted.line}` : `on ${wanted.name}`;
      this.state.output.writeLine('console', `The breakpoint ${name} is not set. ${breakpoint.problem}`);
    }
  }

  private reindex(): void {
    this.bound = [...this.groups.values()]
      .flat()
      .flatMap(({ trigger, ...rest }) => (trigger ? { ...rest, trigger } : []));
    this.state.execution?.updateWatch();
  }

  private describe({ id, trigger, problem }: Breakpoint): DebugProtocol.Breakpoint {
    const { client } = this.state;
    if (problem !== undefined) return { id, verified: false, reason: 'failed', message: problem };
    if (trigger === undefined) return { id, verified: false, reason: 'pending', message: 'No script is running yet.' };
    const { span, path = this.state.launched.script.path } = trigger.occasion;
    if (span === undefined) return { id, verified: true };
    return { id, verified: true, source: client.source(path), ...client.place(span) };
  }
}
