// A real Node program, seen through the inspector session that its debugger uses. Nothing here knows the editor.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type GcBreakpoints, hitsOf } from './breakpoints';
import { type CallFrame, objectNamed, type Subject } from './frames';
import { History } from './history';
import { hidden, type Inspector } from './inspector';
import { Probe } from './probe';
import { type SnapshotOptions, writeSnapshot } from './snapshot';
import { type Watch, Watches } from './watches';

/** js-debug's proxy passes on only the events that were asked for. */
export const EVENTS = ['Debugger.paused', 'Debugger.resumed', 'HeapProfiler.*'];

const POLL_MS = 100;

interface ProgramEvents {
  /** It has paused, gone on or ended, or the watches or breakpoints have changed. */
  change: [];
  collected: [watch: Watch];
  /** The listener is to pause the program, if it is running. */
  hit: [reason: string];
  /** Recording has stopped, though the program has not. */
  failure: [error: Error];
}

export class NodeProgram extends EventEmitter<ProgramEvents> {
  readonly history = new History();
  readonly watches: Watches;
  readonly breakpoints: GcBreakpoints = { afterMajor: false, whenCollected: false };
  /** While it is paused. Each pause has an array of its own. */
  frames: readonly CallFrame[] | undefined;
  hasEnded = false;

  private probe: Promise<Probe> | undefined;
  private lastLook: Promise<unknown> = Promise.resolve();
  /** What to add to this process's clock to get the program's. */
  private clockOffset: number | undefined;
  private isMarking = false;

  /** Puts nothing in the program. */
  static async attach(inspector: Inspector): Promise<NodeProgram> {
    const program = new NodeProgram(inspector);
    // If the program is paused already, this brings the event again, before the reply.
    await inspector.send('Debugger.enable');
    return program;
  }

  private constructor(readonly inspector: Inspector) {
    super();
    this.watches = new Watches(inspector);
    inspector.on<{ callFrames: CallFrame[] }>('Debugger.paused', ({ callFrames }) => this.onPaused(callFrames));
    inspector.on('Debugger.resumed', () => this.onResumed());
    void inspector.closed.then(() => {
      this.hasEnded = true;
      this.frames = undefined;
      this.emit('change');
    });
  }

  get isRecording(): boolean {
    return this.probe !== undefined;
  }

  /** Starts following the heap, which the timeline, the watches and the breakpoints all need. */
  async record(): Promise<void> {
    if (this.probe) return void (await this.probe);
    this.probe = Probe.install(this.inspector);
    await this.look().catch((error) => {
      this.probe = undefined;
      throw error;
    });
    void this.poll();
  }

  async setBreakpoints(changes: Partial<GcBreakpoints>): Promise<void> {
    await this.record();
    // What has happened so far is not to hit them.
    await this.look();
    Object.assign(this.breakpoints, changes);
    this.emit('change');
  }

  frame(index: number): CallFrame {
    if (!this.frames) throw new Error('Pause the program first.');
    if (!this.frames[index]) throw new Error('That frame has already returned, so its variables are gone.');
    return this.frames[index];
  }

  async watch(frame: number, subject: Subject): Promise<Watch> {
    const watch = await this.inspector.withHandles(async (group) => {
      const object = await objectNamed(this.inspector, this.frame(frame), subject, group);
      await this.record();
      return this.watches.add(subject.expression, object);
    });
    this.emit('change');
    return watch;
  }

  async unwatch(watch: Watch): Promise<void> {
    await this.inTurn(() => this.watches.remove(watch));
    this.emit('change');
  }

  /** HeapProfiler.collectGarbage waits for the event loop, which a pause holds up. A query collects at once. */
  async collectGarbage(): Promise<void> {
    await this.record();
    await this.look();
    await this.dropConsoleHandles();
    await this.inTurn(() =>
      this.inspector.withHandles(async (objectGroup) => {
        const unused = { expression: hidden('({})'), disableBreaks: true, objectGroup };
        const { objectId } = await this.inspector.run('Runtime.evaluate', unused);
        await this.inspector.send('Runtime.queryObjects', { prototypeObjectId: objectId, objectGroup });
      }),
    );
    await this.look({ atWatches: true });
  }

  /** Only while it is paused. V8 collects garbage first. */
  async snapshot(file: string, options?: SnapshotOptions): Promise<void> {
    const frame = this.frame(0);
    await this.look();
    await this.inTurn(() => writeSnapshot(this.inspector, file, options)).finally(() => {
      // After a cancel V8 is still busy, and this is not to be waited for.
      this.look({ atWatches: true }).catch(() => {});
    });
    if (this.frames?.[0] !== frame) throw new Error('The program went on before the snapshot was done.');
  }

  /** Takes in what has happened since the last look. */
  look({ atWatches = false } = {}): Promise<void> {
    return this.inTurn(async () => {
      const probe = await this.probe;
      if (!probe) return;
      const { frames } = this;
      const whole = await probe.read();
      const now = whole.samples.at(-1)!.at;
      // An answer is never early, so the greatest difference is the truest.
      this.clockOffset = Math.max(this.clockOffset ?? -Infinity, now - performance.now());
      if (frames && frames === this.frames) this.history.seenPaused(now);
      this.history.add(whole);
      for (const { kind } of whole.collections) if (kind !== 'minor') this.isMarking = kind === 'marking';
      const mayHaveGone = atWatches || (whole.collections.length > 0 && !this.isMarking);
      const collected = mayHaveGone ? await this.watches.findCollected() : [];
      for (const watch of collected) {
        this.history.mark('collected', `${watch.name} was collected`);
        this.emit('collected', watch);
      }
      const report = { ...whole, collections: whole.collections.filter((each) => !this.history.isDebuggers(each)) };
      const reason = hitsOf(this.breakpoints, report, collected).join(', and ');
      if (reason) {
        this.history.mark('hit', reason);
        this.emit('hit', reason);
      }
      if (reason || collected.length > 0) this.emit('change');
    });
  }

  /** Leaves nothing behind in the program. */
  async detach(): Promise<void> {
    try {
      for (const watch of [...this.watches.all]) await this.unwatch(watch);
      await this.inTurn(async () => {
        const { probe } = this;
        this.probe = undefined;
        await (await probe)?.remove();
      });
    } finally {
      this.inspector.close();
      await this.inspector.closed;
    }
  }

  private async poll(): Promise<void> {
    let seen = this.frames;
    try {
      while (this.probe && !this.hasEnded) {
        const isNewPause = this.frames !== undefined && this.frames !== seen;
        seen = this.frames;
        if (!seen || isNewPause) await this.look({ atWatches: isNewPause });
        await sleep(POLL_MS);
      }
    } catch (error) {
      // A look also fails when the program ends, a moment before the connection does.
      await Promise.race([this.inspector.closed, sleep(20 * POLL_MS)]);
      this.probe = undefined;
      if (!this.hasEnded) this.emit('failure', error as Error);
    }
  }

  /** A look holds each watched object for a moment, so no collection that we ask for may overlap one. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.lastLook.then(work);
    this.lastLook = done.catch(() => {});
    return done;
  }

  private onPaused(frames: readonly CallFrame[]): void {
    this.frames = frames;
    if (this.clockOffset !== undefined) this.history.paused(performance.now() + this.clockOffset);
    this.emit('change');
  }

  private onResumed(): void {
    this.frames = undefined;
    if (this.clockOffset !== undefined) this.history.resumed(performance.now() + this.clockOffset);
    this.dropConsoleHandles().catch(() => {});
    this.emit('change');
  }

  /** V8 holds all that was logged, and js-debug all that was hovered over or evaluated, for as long as they debug. */
  private async dropConsoleHandles(): Promise<void> {
    if (this.watches.isWaiting) await this.inspector.send('Runtime.discardConsoleEntries');
  }
}
