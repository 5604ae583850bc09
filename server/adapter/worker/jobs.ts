import { RequestError } from '../arguments';
import type { Mailbox } from './mailbox';

/** Work that is over sooner shows no progress. */
const QUIET_MS = 300;
const REPORT_INTERVAL_MS = 100;

export class Cancelled extends RequestError {
  constructor() {
    // The word that DAP reserves for it.
    super('cancelled');
  }
}

/** Long work that shows its progress, and lets other requests in. */
export class Job {
  isCancelled = false;
  private reportAt = performance.now() + QUIET_MS;
  private isShown = false;

  constructor(
    private readonly mailbox: Mailbox,
    readonly id: string,
    private readonly title: string,
    private readonly reports: boolean,
  ) {}

  /** Call it often. `fraction` is from 0 to 1. Throws Cancelled if the work is no longer wanted. */
  proceed(fraction: number): void {
    const { mailbox } = this;
    while (mailbox.hasRequest && !this.isCancelled) mailbox.serveNext();
    if (this.isCancelled) throw new Cancelled();
    mailbox.server.workAhead();
    this.report(fraction);
  }

  report(fraction: number): void {
    const { mailbox, id: progressId, title } = this;
    if (!this.reports || performance.now() < this.reportAt) return;
    const percentage = Math.round(100 * Math.min(Math.max(fraction, 0), 1)) || 0;
    if (this.isShown) mailbox.emit('progressUpdate', { progressId, percentage });
    else mailbox.emit('progressStart', { progressId, title, percentage, cancellable: true });
    this.isShown = true;
    this.reportAt = performance.now() + REPORT_INTERVAL_MS;
  }

  end(): void {
    if (this.isShown) this.mailbox.emit('progressEnd', { progressId: this.id });
    this.isShown = false;
  }
}

/** One job is wanted at a time: a new one, or any move of the run, cancels the one before. */
export class Jobs {
  /** Whether the client can show progress. */
  reports = false;
  private current: Job | undefined = undefined;
  private count = 0;

  constructor(private readonly mailbox: Mailbox) {}

  /** `id` is the client's name for the job, by which it can cancel it. */
  run<Result>(title: string, id: string | undefined, work: (job: Job) => Result): Result {
    this.cancel();
    const job = (this.current = this.make(title, id));
    try {
      return work(job);
    } finally {
      job.end();
    }
  }

  make(title: string, id = `job ${++this.count}`): Job {
    return new Job(this.mailbox, id, title, this.reports);
  }

  /** With no id, whichever is under way. */
  cancel(id?: string): void {
    if (this.current && (id === undefined || id === this.current.id)) this.current.isCancelled = true;
  }
}
