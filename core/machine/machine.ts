import type { Collector, CollectorDefinition } from '../collectors/collector';
import { type Address, alignUp, KB } from '../heap/address';
import { Identities } from '../heap/identities';
import { Memory } from '../heap/memory';
import { Objects } from '../heap/objects';
import { Shapes } from '../heap/shapes';
import { Store, type Tap } from '../heap/store';
import { type BuiltinId, callsAny } from '../language/builtins';
import { NO_TYPE, type Program, type ScriptFunction, type Slot } from '../language/bytecode';
import { HEAP, IGNORE_SYSTEM_GC, POISON, SEED, VERIFY } from '../options/common';
import { type Settings, valueOf } from '../options/option';
import { reportViolation } from '../verify/report';
import { Verifier } from '../verify/verifier';
import { WeakProcessing } from '../weak/weak-processing';
import { Allocation } from './allocation';
import { Clock } from './clock';
import { CompiledTier } from './compiled/tier';
import type { Exposure } from './compiled/translate';
import { Cycles } from './cycles';
import { Events, type GcEvent } from './events';
import { BrokenInvariant, type Outcome, RunFailure, scriptError } from './failure';
import { pushFrame } from './frames';
import { HeapAccess } from './heap-access';
import { Host } from './host';
import { Interpreter } from './interpreter';
import type { Meter } from './meter';
import { MoveLog } from './move-log';
import { RawAccess } from './raw-access';
import { gatherRoots, globalSlot, type Root, writeBootImage } from './roots';
import { Schedule } from './schedule';
import { Scheduler } from './scheduler';
import { plainForm } from './steps';
import { Strings } from './strings';
import { isOwn, type Supervisor } from './supervisor';
import { FINALIZER_THREAD, GcThread, type ScriptThread, type Thread } from './threads';
import { Trackers } from './trackers';

export const MAX_THREADS = 1024;
const ADDRESS_LIMIT = 2 ** 31;
const HEAP_ALIGNMENT = 16 * KB;

/** These are raised only while every script thread's frames are in memory, so watching them slows nothing. */
const QUIET_EVENTS = new Set(['phase', 'collection', 'collection-end', 'weak-clear', 'finalize', 'exit']);

/** All that a run depends on. */
export interface Run {
  readonly program: Program;
  readonly definition: CollectorDefinition;
  readonly settings: Settings;
  readonly schedule?: Schedule;
}

/** Its methods may inspect the machine and call `watch`; they pause the run by not returning. */
export interface Observer {
  /** A line that the script printed. */
  print(line: string): void;
  /** A message about the run that is not the script's own. */
  log(message: string): void;
  event?(event: GcEvent): void;
  /** The thread is about to run the statement that starts at `pc`. */
  statement?(thread: ScriptThread, pc: number): void;
  /**
   * Compiled code asks this first, with only the variables of the innermost frame in memory. True stands for the call of
   * `statement`. It must not pause or throw.
   */
  passesOver?(thread: ScriptThread, pc: number): boolean;
}

export interface Watch {
  readonly events: ReadonlySet<string>;
  readonly statements: ReadonlySet<number> | 'all';
}

/** Choices that change how fast a run goes and what can be asked of it, but never its digest. */
export interface Instruments {
  /** Keep each object's number and site, as inspection needs. */
  readonly identities?: boolean;
  /** `compiled` compiles without warming up; `generators` interprets, and runs protocols with their steps left in. */
  readonly tier?: 'best' | 'compiled' | 'interpreted' | 'generators';
  readonly tap?: Tap;
  readonly meter?: Meter;
  /** Hides the heap's size from the host's collector. It starts sooner, is slower to save, and is given back late. */
  readonly isUncounted?: boolean;
}

/** Plain data, to be restored into any machine made with the same run and instruments. */
export interface Checkpoint {
  readonly state: unknown[];
  readonly outcome: Outcome | undefined;
}

export const SILENT: Observer = { print: () => {}, log: () => {} };

/** One run of a script on a collector. */
export class Machine implements Run {
  readonly program: Program;
  readonly definition: CollectorDefinition;
  readonly settings: Settings;
  readonly schedule: Schedule;
  readonly store: Store;
  readonly counts: { allocations: number; destructors: number; threads: number };
  readonly switches: { ignoreSystemGc: boolean };
  readonly clock: Clock;
  readonly events = new Events((event) => this.observer.event?.(event));
  readonly heapStart: Address;
  readonly memory: Memory;
  readonly shapes: Shapes;
  readonly objects: Objects;
  readonly identities: Identities | undefined;
  readonly verifier: Verifier | undefined;
  readonly moveLog: MoveLog | undefined;
  readonly meter: Meter | undefined;
  readonly raw: RawAccess | undefined;
  readonly strings: Strings;
  readonly trackers: Trackers;
  readonly weak: WeakProcessing;
  readonly scheduler: Scheduler;
  readonly cycles: Cycles;
  readonly host: Host;
  readonly collector: Collector;
  readonly allocation: Allocation;
  readonly observer: Observer;
  /** Only for a user's own collector. */
  readonly supervisor: Supervisor | undefined;
  /** Set once the run is over. */
  outcome: Outcome | undefined = undefined;

  private readonly collectorStore: Store;
  private readonly compiled: CompiledTier;
  private readonly interpreter: Interpreter;
  /** Unexposed compiled code does not check that an object is no reference object before it touches a slot. */
  private readonly exposesReferences: boolean;
  private scratch: Machine | undefined = undefined;
  private statements: Watch['statements'] = new Set();

  constructor(
    run: Run,
    observer: Observer,
    private readonly instruments: Instruments = {},
  ) {
    const { program, definition, settings } = run;
    const store = (this.store = new Store(instruments.tap));
    this.counts = store.record({ allocations: 0, destructors: 0, threads: 0 });
    this.switches = store.record({ ignoreSystemGc: false });
    this.clock = new Clock(store);
    this.collectorStore = store.add(store.sibling());
    this.program = program;
    this.definition = definition;
    this.settings = settings;
    this.meter = instruments.meter;
    this.supervisor = isOwn(definition) ? definition.supervise(this) : undefined;
    this.observer = this.supervisor?.shield(observer) ?? observer;
    this.schedule = run.schedule ?? new Schedule();
    this.switches.ignoreSystemGc = valueOf(IGNORE_SYSTEM_GC, settings);

    this.heapStart = alignUp(globalSlot(program.globals.length), HEAP_ALIGNMENT);
    const end = alignUp(this.heapStart + (definition.addressSpace ?? 2) * valueOf(HEAP, settings), HEAP_ALIGNMENT);
    const poisons = definition.poisons === true || valueOf(POISON, settings);
    const size = Math.min(end, ADDRESS_LIMIT - HEAP_ALIGNMENT);
    this.memory = store.add(new Memory(size, poisons, instruments.tap, instruments.isUncounted));
    writeBootImage(program, this.memory);
    const model = definition.objectModel(settings);
    this.shapes = new Shapes(store, model, NO_TYPE);
    this.objects = new Objects(this.memory, model, this.shapes);
    const calls = (...ids: BuiltinId[]): boolean => callsAny(program, ...ids);
    const verifies = valueOf(VERIFY, settings);
    this.identities = instruments.identities || verifies || calls('track') ? new Identities(this.memory) : undefined;
    this.verifier = verifies ? new Verifier(this, store.unhashed()) : undefined;
    this.moveLog = instruments.identities ? new MoveLog(this, store.unhashed()) : undefined;
    this.raw = calls('rawLoad', 'rawStore') ? new RawAccess(this, store) : undefined;

    this.strings = new Strings(store, program.strings);
    this.trackers = new Trackers(store, this.identities);
    this.weak = new WeakProcessing(this, store, instruments.identities === true);
    this.scheduler = new Scheduler(this, store);
    this.cycles = new Cycles(this, store);
    this.host = new Host(this, this.collectorStore);
    this.collector = this.supervisor?.create() ?? definition.create(this.host);
    this.allocation = new Allocation(this, store);

    const erased = instruments.tier !== 'generators';
    [...this.collector.threads, ...this.weak.gang.workers].forEach((work, index) => {
      this.scheduler.gcThreads.push(new GcThread(-1 - index, work, plainForm(work, 'packet', erased)));
    });
    this.exposesReferences = calls('weakRefAsObject', 'softRefAsObject', 'phantomRefAsObject', 'ephemeronAsObject');
    const access = new HeapAccess(this);
    this.compiled = new CompiledTier(this, access, instruments.tier !== 'compiled');
    this.interpreter = new Interpreter(this, access, this.compiled, erased);
    this.watch({ events: new Set(), statements: new Set() });
    this.spawn(program.functions[program.start], new Int32Array(), 0, []);
  }

  /** Says what the observer wants to hear of. It takes effect at once. */
  watch({ events, statements }: Watch): void {
    this.events.watch(events);
    this.statements = statements;
    const { tier = 'best' } = this.instruments;
    const mayCompile = (tier === 'best' || tier === 'compiled') && !this.scheduler.atomic && !this.raw;
    const isStepping = statements === 'all' || events.has('stepped');
    this.compiled.expose(
      mayCompile && !isStepping ? { breakpoints: statements, frames: this.framesFor(events) } : undefined,
    );
  }

  run(): Outcome {
    while (this.outcome === undefined) this.runSlice();
    return this.outcome;
  }

  /** Runs one thread for one slice, which is at most 16,384 ticks. */
  runSlice(): void {
    try {
      if (this.supervisor) this.supervisor.runSlice(() => this.slice());
      else this.slice();
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      this.fail(error);
    }
  }

  /** Between slices, whether a checkpoint can be taken: always at packet grain. */
  get isAtRest(): boolean {
    return this.scheduler.threads.every(({ suspended }) => suspended === undefined);
  }

  /** Only between slices. */
  checkpoint(): Checkpoint {
    if (!this.isAtRest) throw new Error('a thread is in the middle of a protocol');
    return { state: this.store.save(), outcome: this.outcome };
  }

  /** Only between slices, or after the observer has thrown out of one. */
  restore({ state, outcome }: Checkpoint): void {
    this.store.load(state);
    this.outcome = outcome;
    this.scheduler.running = undefined;
    for (const thread of this.scheduler.gcThreads) thread.suspended = thread.nextStep = undefined;
  }

  /** Another machine with this one's collector state and the given ranges, until the next call. It must not be run. */
  scratchCopy(ranges: readonly (readonly [start: Address, end: Address])[]): Machine {
    if (this.scratch === undefined) {
      const settings = new Map(this.settings).set(VERIFY.name, false);
      const run = { program: this.program, definition: this.definition, settings };
      this.scratch = new Machine(run, SILENT, { isUncounted: true });
    }
    const copy = this.scratch;
    copy.collectorStore.load(this.collectorStore.save());
    for (const [start, end] of ranges) copy.memory.u8.set(this.memory.u8.subarray(start, end), start);
    return copy;
  }

  roots(): Root[] {
    return gatherRoots(this.program, this.memory, this.scheduler.scriptThreads.members).concat(this.weak.queue.roots());
  }

  thread(id: number): Thread | undefined {
    return this.scheduler.threads.find((thread) => thread.id === id);
  }

  threadName(id: number): string {
    if (id < 0) return this.scheduler.gcThreads[-1 - id].work.name;
    if (id === FINALIZER_THREAD) return 'finalizer';
    return id === 0 ? 'main' : `thread ${id}`;
  }

  // The rest serves the interpreter.

  spawn(fn: ScriptFunction, source: Int32Array, frame: number, args: readonly Slot[]): void {
    const { scriptThreads } = this.scheduler;
    if (scriptThreads.members.length >= MAX_THREADS)
      throw scriptError(`at most ${MAX_THREADS} threads can run at once`);
    pushFrame(this.addThread(this.counts.threads++), fn, source, frame, args);
  }

  /** The caller gives it its first frame. */
  addThread(id: number): ScriptThread {
    const thread = this.scheduler.scriptThreads.add();
    thread.state.id = id;
    thread.random.setStream(valueOf(SEED, this.settings), id);
    this.clock.endSlice();
    return thread;
  }

  /** The thread is about to return from its outermost function. */
  retire(thread: ScriptThread): void {
    const { scriptThreads } = this.scheduler;
    if (thread.state.expectsOutOfMemory) throw scriptError('the thread expected to run out of memory, and did not');
    if (thread.id === FINALIZER_THREAD && this.weak.queue.callNext(thread)) return;
    if (scriptThreads.members.length > 1) return scriptThreads.remove(thread);
    // In the middle of a cycle, slots may rightly hold old addresses.
    if (!this.cycles.isRunning) this.verifier?.reached('exit');
    this.succeed();
  }

  reachStatement(thread: ScriptThread, pc: number): void {
    if (this.statements === 'all' || (this.statements.size > 0 && this.statements.has(pc))) {
      this.observer.statement?.(thread, pc);
    }
  }

  /** Where compiled code must have its frames in memory, since someone may look at them. */
  private framesFor(events: Watch['events']): Exposure['frames'] {
    // A user's collector may mark in a barrier.
    const isQuiet = (name: string): boolean => QUIET_EVENTS.has(name) || (name === 'mark' && !this.supervisor);
    const heard = [...events].filter((name) => !isQuiet(name));
    const checksAccesses = this.meter || this.exposesReferences;
    if (checksAccesses || heard.some((name) => name !== 'allocate')) return 'accesses';
    if (this.verifier) return 'barriers';
    return heard.length > 0 ? 'allocations' : 'nowhere';
  }

  private slice(): void {
    const thread = this.scheduler.startSlice();
    if (thread === undefined) throw this.deadlock();
    if (thread.kind === 'script' && thread.id === FINALIZER_THREAD) this.weak.queue.announce(thread);
    if (thread.kind === 'script') this.interpreter.run(thread);
    else this.scheduler.runCollector(thread);
  }

  /** The last frames stay in place, so that the end of a run can be inspected. */
  private succeed(): void {
    this.events.emit({ kind: 'exit' });
    this.outcome = { failure: undefined };
  }

  private fail(error: RunFailure): void {
    const { kind, message, cell } = error;
    const thread = this.scheduler.running ?? this.scheduler.scriptThreads.members[0];
    if (kind === 'out-of-memory' && thread.kind === 'script' && thread.state.expectsOutOfMemory) return this.succeed();
    const script = thread.kind === 'script' ? thread : this.thread(this.cycles.startedBy);
    const span = script?.kind === 'script' ? this.program.code[script.pc].span : undefined;
    const violation = error instanceof BrokenInvariant ? reportViolation(this, error, thread) : undefined;
    const { trace } = this.supervisor ?? {};
    this.outcome = { failure: { kind, message, thread: thread.id, span, cell, trace, violation } };
  }

  private deadlock(): RunFailure {
    const waits = this.scheduler.scriptThreads.members.map((thread) => this.scheduler.describeWait(thread));
    const reasons = [...new Set(waits)].slice(0, 3).join(' or ');
    return new RunFailure('deadlock', `deadlock: every thread is waiting ${reasons}, and no other is left to arrive`);
  }
}
