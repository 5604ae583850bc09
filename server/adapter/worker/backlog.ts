import type { Work } from '../../../core/work';
import { Cancelled, type Job, type Jobs } from './jobs';
import type { Stop } from './stop';

/** What a handler returns if its answer needs long work at this stop. Other requests are answered meanwhile. */
export class Deferred<Body> {
  constructor(
    readonly work: Work<Body>,
    /** With a title it shows its progress, can be cancelled, and goes before the work that nobody is watching. */
    readonly title?: string,
  ) {}
}

export const TRACING = 'Tracing the heap from its roots';

/** An answer that is given once the heap has been traced far enough. */
export function afterTracing<Body>(tracing: Work<unknown>, answer: () => Body): Deferred<Body> {
  function* work(): Work<Body> {
    yield* tracing;
    return answer();
  }
  return new Deferred(work(), TRACING);
}

interface Entry {
  readonly deferred: Deferred<unknown>;
  readonly stop: Stop | undefined;
  /** Replies with what `outcome` returns or throws. */
  reply(outcome: () => unknown): void;
}

/** Long work that nobody watches starts this late, so that the editor has the processor to draw the stop. */
const HEAD_START_MS = 250;
/** Work is long if its first piece was less than this much of it. */
const SMALL_FRACTION = 0.01;

/** The deferred answers, which are worked on whenever no request is waiting. */
export class Backlog {
  private entries: Entry[] = [];
  /** One for all the entries with a title, since they share their work. */
  private job: Job | undefined = undefined;

  private startAt = 0;

  constructor(private readonly jobs: Jobs) {}

  /** Work that never yields is answered at once, and so in its turn. */
  add(entry: Entry): void {
    const fraction = this.advance(entry);
    if (fraction === undefined) return;
    if (this.entries.length === 0) this.startAt = fraction < SMALL_FRACTION ? performance.now() + HEAD_START_MS : 0;
    if (entry.deferred.title === undefined) this.entries.push(entry);
    else this.entries.unshift(entry);
  }

  /** Does a little, and says in how many milliseconds there will be more to do. */
  workAhead(): number {
    const [entry] = this.entries;
    if (entry === undefined) return Infinity;
    const { title } = entry.deferred;
    const delay = this.startAt - performance.now();
    if (title === undefined && delay > 0) return delay;
    const fraction = this.advance(entry);
    if (fraction === undefined) this.remove((each) => each === entry);
    else if (title !== undefined) (this.job ??= this.jobs.make(title)).report(fraction);
    return 0;
  }

  cancel(id: string): void {
    if (id === this.job?.id) this.abandon(({ deferred }) => deferred.title !== undefined);
  }

  /** Cancels the work for any other stop, before the machine moves under it. */
  keepTo(stop: Stop | undefined): void {
    this.abandon((entry) => entry.stop !== stop);
  }

  /** How much is done, or undefined once the entry has had its reply. */
  private advance({ deferred, reply }: Entry): number | undefined {
    try {
      const next = deferred.work.next();
      if (!next.done) return next.value;
      reply(() => next.value);
    } catch (error) {
      reply(failWith(error));
    }
    return undefined;
  }

  private abandon(test: (entry: Entry) => boolean): void {
    for (const { reply } of this.entries.filter(test)) reply(failWith(new Cancelled()));
    this.remove(test);
  }

  private remove(test: (entry: Entry) => boolean): void {
    this.entries = this.entries.filter((entry) => !test(entry));
    if (this.entries[0]?.deferred.title !== undefined) return;
    this.job?.end();
    this.job = undefined;
  }
}

function failWith(error: unknown): () => never {
  return () => {
    throw error;
  };
}
