import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { basename } from 'node:path';
import { type DumpProgress, type Loading, type Questions, type ShownDump, stampOf } from '../../protocol/dump-viewer';
import { messageOf } from '../message';
import { HolderProcess } from './holder-process';

const STARTING: Loading = { status: 'opening', step: 'reading', fraction: 0 };
const WATCH_INTERVAL_MS = 1000;

interface Series {
  readonly paths: readonly string[];
  loading: Loading;
}

/** A dump file that is open, or on its way there, in a process of its own. */
export class HeldDump {
  private process!: HolderProcess;
  private opening!: Promise<unknown>;
  private loading: Loading = STARTING;
  private series?: Series;
  private wanted: ShownDump['wanted'];
  /** Of the file as it now is, if it has been written since it was opened. */
  private newStamp?: string;
  private readonly listeners = new Set<() => void>();
  private readonly onWritten = (stats: fs.Stats): void => {
    // What has been read outlives a deleted file.
    this.newStamp = stats.isFile() ? stampOf(stats) : undefined;
    this.tell();
  };

  constructor(
    private readonly bundle: string,
    readonly path: string,
  ) {
    this.reopen();
    fs.watchFile(path, { persistent: false, interval: WATCH_INTERVAL_MS }, this.onWritten);
  }

  get shown(): ShownDump {
    const { loading, series, wanted, newStamp } = this;
    const comparison = series && { names: series.paths.map((path) => basename(path)), loading: series.loading };
    const hasChanged = loading.status === 'open' && newStamp !== undefined && newStamp !== loading.stamp;
    return { name: basename(this.path), loading, hasChanged, comparison, wanted };
  }

  /** The dumps that it is compared with, oldest first. */
  get earlier(): readonly string[] {
    return this.series?.paths ?? [];
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  onDidChange(listener: () => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }

  /** Waits until the dump is open, and fails if it never will be. */
  async ask<Name extends keyof Questions>(
    name: Name,
    args: Questions[Name]['args'],
  ): Promise<Questions[Name]['result']> {
    const { process, opening } = this;
    await opening;
    return process.request<keyof Questions>(name, args);
  }

  /** Reads the file afresh, in a new process. */
  reopen(): void {
    this.process?.end('the dump is being opened again');
    const process: HolderProcess = new HolderProcess(this.bundle, (message) => this.tell({ status: 'lost', message }));
    const tell = (loading: Loading): void => {
      if (this.process === process && this.loading.status === 'opening') this.tell(loading);
    };
    this.process = process;
    this.newStamp = undefined;
    this.tell(STARTING);
    this.opening = process
      .request('open', { path: this.path }, (progress) => tell(opening(progress)))
      .then(
        ({ stamp }) => tell({ status: 'open', stamp }),
        (error) => {
          process.end(messageOf(error));
          tell({ status: 'refused', message: messageOf(error) });
        },
      );
    if (this.series) void this.compareWith(this.series.paths);
  }

  cancel(): void {
    this.process.end('opening the dump was cancelled');
    this.tell({ status: 'cancelled' });
  }

  async stopCut(): Promise<void> {
    await this.process.request('stopCut', {});
  }

  /** Makes this the last dump of a series. With no paths, it stops comparing. The outcome is in `shown`. */
  async compareWith(paths: readonly string[]): Promise<void> {
    const series: Series = { paths, loading: STARTING };
    const tell = (loading: Loading): void => {
      series.loading = loading;
      this.tell();
    };
    this.series = paths.length > 0 ? series : undefined;
    this.tell();
    try {
      const { process } = this;
      await this.opening;
      await process.request('compare', { paths }, (progress) => tell(opening(progress)));
      tell({ status: 'open', stamp: randomUUID() });
    } catch (error) {
      tell({ status: 'refused', message: messageOf(error) });
    }
  }

  /** Has its panel go to an object, or to the comparison. */
  want(place: Omit<NonNullable<ShownDump['wanted']>, 'ticket'>): void {
    this.wanted = { ...place, ticket: randomUUID() };
    this.tell();
  }

  close(): void {
    this.listeners.clear();
    fs.unwatchFile(this.path, this.onWritten);
    this.process.end('the dump has been closed');
  }

  private tell(loading = this.loading): void {
    this.loading = loading;
    for (const listener of this.listeners) listener();
  }
}

function opening(progress: DumpProgress): Loading {
  return { status: 'opening', ...progress };
}
