import type { DebugProtocol } from '@vscode/debugprotocol';
import { eventName, type GcEvent } from '../../../../core/machine/events';
import type { Failure } from '../../../../core/machine/failure';
import { type Frame, topFrame } from '../../../../core/machine/frames';
import type { ScriptThread } from '../../../../core/machine/threads';
import type { Subject } from '../../../../core/query/event-fields';
import { DEFAULT_FILTERS, VIOLATION } from '../../capabilities';
import type { Debugger } from '../debugger';
import { bind, type Binding, EVENT_PREFIX, isInScript, type Wanted } from './bind';
import { type Hit, queryProblem, type Trigger } from './trigger';

/** The client replaces one group at a time. */
export type Group = 'filters' | 'functions' | `file ${string}`;

interface Breakpoint extends Hit {
  readonly wanted: Wanted;
  /** Before the launch there is neither. */
  binding?: Binding;
  problem?: string;
}

type Index<Key, Context> = Map<Key, { readonly hit: Hit; readonly trigger: Trigger<Context> }[]>;

const NO_HITS: readonly Hit[] = [];

/** Every breakpoint of a session, and which of them want to stop at a statement or an event. */
export class Breakpoints {
  private readonly groups = new Map<Group, Breakpoint[]>();
  private readonly byStatement: Index<number, Frame> = new Map();
  private readonly byEvent: Index<string, Subject> = new Map();
  /** Those that the client set before the launch, and waits to hear of. */
  private readonly pending = new Set<Breakpoint>();
  private nextId = 1;

  constructor(private readonly state: Debugger) {
    const defaults = DEFAULT_FILTERS.map((name) => this.create({ name: EVENT_PREFIX + name }));
    this.groups.set('filters', defaults);
  }

  get events(): Iterable<string> {
    return this.byEvent.keys();
  }

  get statements(): Iterable<number> {
    return this.byStatement.keys();
  }

  /** A breakpoint that is sent again unchanged keeps its id and its hit count. */
  replace(group: Group, all: readonly Wanted[]): DebugProtocol.Breakpoint[] {
    const old = [...(this.groups.get(group) ?? [])];
    const breakpoints = all.map((wanted) => {
      const same = old.findIndex((breakpoint) => JSON.stringify(breakpoint.wanted) === JSON.stringify(wanted));
      return same < 0 ? this.create(wanted) : old.splice(same, 1)[0];
    });
    this.groups.set(group, breakpoints);
    if (!this.state.execution) for (const breakpoint of breakpoints) this.pending.add(breakpoint);
    this.reindex();
    return breakpoints.map((breakpoint) => this.describe(breakpoint));
  }

  /** Settles those that were set before the launch. */
  bindPending(): void {
    for (const breakpoint of [...this.groups.values()].flat()) {
      this.bind(breakpoint);
      if (this.pending.has(breakpoint))
        this.state.mailbox.emit('breakpoint', { reason: 'changed', breakpoint: this.describe(breakpoint) });
    }
    this.reindex();
  }

  hitsAtStatement(thread: ScriptThread, pc: number): readonly Hit[] {
    if (!this.byStatement.has(pc)) return NO_HITS;
    return hitsIn(this.byStatement, pc, topFrame(this.state.launched.machine.program, thread));
  }

  hitsAtEvent(event: GcEvent): readonly Hit[] {
    return hitsIn(this.byEvent, eventName(event), event);
  }

  hitsAtViolation(failure: Failure): readonly Hit[] {
    return hitsIn(this.byEvent, VIOLATION, failure);
  }

  private create(wanted: Wanted): Breakpoint {
    const reason = 'line' in wanted ? 'breakpoint' : 'function breakpoint';
    const breakpoint: Breakpoint = { id: this.nextId++, reason, wanted };
    if (this.state.execution) this.bind(breakpoint);
    return breakpoint;
  }

  private bind(breakpoint: Breakpoint): void {
    const { wanted } = breakpoint;
    const { script, noDebug } = this.state.launched;
    try {
      breakpoint.binding = bind(this.state, wanted);
    } catch (error) {
      breakpoint.problem = queryProblem(error);
      // Editors send the breakpoints of every script in the workspace, which is nobody's mistake.
      if (noDebug || ('line' in wanted && !isInScript(wanted, script.path))) return;
      const name = 'line' in wanted ? `on line ${wanted.line}` : `on ${wanted.name}`;
      this.state.output.writeLine('console', `The breakpoint ${name} is not set. ${breakpoint.problem}`);
    }
  }

  private reindex(): void {
    this.byStatement.clear();
    this.byEvent.clear();
    for (const hit of [...this.groups.values()].flat()) {
      const { binding } = hit;
      if (binding === undefined) continue;
      if ('event' in binding) add(this.byEvent, binding.event, hit, binding.trigger);
      else for (const pc of binding.statements) add(this.byStatement, pc, hit, binding.trigger);
    }
    this.state.execution?.updateWatch();
  }

  private describe({ id, binding, problem }: Breakpoint): DebugProtocol.Breakpoint {
    const { client } = this.state;
    if (problem !== undefined) return { id, verified: false, reason: 'failed', message: problem };
    if (binding === undefined) return { id, verified: false, reason: 'pending', message: 'No script is running yet.' };
    if ('event' in binding) return { id, verified: true };
    return {
      id,
      verified: true,
      source: client.source(this.state.launched.script.path),
      ...client.place(binding.span),
    };
  }
}

function add<Key, Context>(index: Index<Key, Context>, key: Key, hit: Hit, trigger: Trigger<Context>): void {
  index.set(key, [...(index.get(key) ?? []), { hit, trigger }]);
}

/** Asks every one, so that each counts its hits and logs. */
function hitsIn<Key, Context>(index: Index<Key, Context>, key: Key, context: Context): readonly Hit[] {
  let hits = NO_HITS;
  for (const { hit, trigger } of index.get(key) ?? []) if (trigger(context)) hits = [...hits, hit];
  return hits;
}
