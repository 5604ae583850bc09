import fs from 'node:fs/promises';
import path from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { toCsv } from '../../protocol/compare/csv';
import type { CompareOrder, CompareView } from '../../protocol/compare/panel';
import { namesFile } from '../../protocol/own';
import { messageOf } from '../message';
import { browseForCollector, requireTrustFor } from '../own/files';
import { isAt } from '../scripts';
import { offerOf } from './offers';
import type { PauseOpener } from './open-pause';
import { runComparison } from './process';

/** The comparisons of one script: the one in progress, or else the last. */
export class CompareSession {
  private running: AbortController | undefined;
  /** By path, the script and the collectors as they were compared. */
  private sources = new Map<string, string | undefined>();

  constructor(
    public view: CompareView,
    private readonly cli: string,
    private readonly opener: PauseOpener,
    private readonly onChange: () => void,
    private readonly stepAside: () => Promise<void>,
  ) {}

  /** Any other that is under way is dropped. What goes wrong is shown in the view. */
  async compare(order: CompareOrder): Promise<void> {
    this.cancel();
    const running = (this.running = new AbortController());
    const update = (change: Partial<CompareView>): void => void (this.running === running && this.update(change));
    update({ order, isRunning: true, error: undefined });
    try {
      this.check(order);
      const files = [this.view.script, ...order.collectors.filter(namesFile)];
      for (const document of workspace.textDocuments)
        if (document.isDirty && files.some((file) => isAt(document, file))) await document.save();
      const sources = await read(files);
      running.signal.throwIfAborted();
      const show = (comparison: CompareView['comparison']): void => {
        if (this.running === running) this.sources = sources;
        update({ comparison, isOutOfDate: false });
      };
      this.opener.forget();
      show(await runComparison(this.cli, this.view.script, order, running.signal, show));
      await this.lookForChanges();
    } catch (error) {
      if (!running.signal.aborted) update({ error: messageOf(error) });
    }
    update({ isRunning: false });
  }

  cancel(): void {
    this.running?.abort();
  }

  async addCollector(): Promise<{ id?: string }> {
    const file = await browseForCollector();
    if (file !== undefined && !this.offers(file)) this.update({ collectors: [...this.view.collectors, offerOf(file)] });
    return { id: file };
  }

  async export(as: 'csv' | 'json'): Promise<void> {
    const { comparison, script } = this.view;
    if (comparison === undefined) throw new Error('Nothing has been compared yet.');
    const extension = as === 'csv' ? 'csv' : 'json';
    const { dir, name } = path.parse(script);
    const file = await window.showSaveDialog({
      title: 'Export the Comparison',
      defaultUri: Uri.file(path.join(dir, `${name}-comparison.${extension}`)),
      filters: { [extension.toUpperCase()]: [extension] },
    });
    const text = as === 'csv' ? toCsv(comparison) : `${JSON.stringify(comparison)}\n`;
    if (file) await workspace.fs.writeFile(file, Buffer.from(text));
  }

  async openPause(runIndex: number, pauseIndex: number): Promise<void> {
    const run = this.view.comparison?.runs[runIndex];
    const pause = run?.measurement?.pauses[pauseIndex];
    if (pause === undefined) throw new Error('There is no such pause.');
    await this.lookForChanges();
    if (this.view.isOutOfDate) throw new Error('The code has changed, and may no longer pause there. Compare again.');
    await this.opener.open(this.view.script, run!, pause, this.stepAside);
  }

  /** Unsaved edits count, since the editor saves before it debugs. */
  async lookForChanges(): Promise<void> {
    const { sources } = this;
    const now = await read([...sources.keys()]);
    const isEdited = (file: string): boolean =>
      workspace.textDocuments.some((each) => each.isDirty && isAt(each, file));
    const isOutOfDate = [...sources].some(([file, text]) => now.get(file) !== text || isEdited(file));
    if (sources === this.sources && isOutOfDate !== this.view.isOutOfDate) this.update({ isOutOfDate });
  }

  update(change: Partial<CompareView>): void {
    this.view = { ...this.view, ...change };
    this.onChange();
  }

  private offers(collector: string): boolean {
    return this.view.collectors.some(({ id }) => id === collector);
  }

  /** A page can run only the files that it was offered, and only through the list of collectors. */
  private check({ collectors, option, values }: CompareOrder): void {
    if (collectors.length === 0) throw new Error('Choose at least one collector.');
    if (!collectors.every((collector) => this.offers(collector))) throw new Error('That collector is not on offer.');
    collectors.forEach(requireTrustFor);
    if (!/^[\w-]*$/.test(option) || option.replace(/[-_]/g, '').toLowerCase() === 'collector')
      throw new Error(`"${option}" is not an option that can be varied.`);
    if (option !== '' && values.trim() === '') throw new Error(`Give the values of ${option}, with commas.`);
  }
}

async function read(files: readonly string[]): Promise<Map<string, string | undefined>> {
  const texts = await Promise.all(files.map((file) => fs.readFile(file, 'utf8').catch(() => undefined)));
  return new Map(files.map((file, index) => [file, texts[index]]));
}
