import type { CellDetail, CellId, HeapSource } from '../../protocol/heap';
import type { Selection } from '../../protocol/webview';

/** Keeps the selection on its object from stop to stop, since a cell is only a place. */
export class Follower {
  /** The selected cell as it was at the last stop. */
  private seen: Promise<CellDetail | undefined> | undefined;

  constructor(private readonly heap: HeapSource) {}

  picked(selection: Selection | undefined): void {
    this.seen = selection?.cell === undefined ? undefined : this.look(selection.cell);
  }

  /** What to select at a new stop. Nothing, if no cell was selected or what was in it has left no trace. */
  async find(): Promise<Selection | undefined> {
    const { seen } = this;
    const before = await seen;
    if (!before) return undefined;
    const cell = await this.successorOf(before);
    if (this.seen === seen) this.seen = Promise.resolve(cell);
    return cell && { block: cell.block, cell: cell.id };
  }

  private async successorOf(before: CellDetail): Promise<CellDetail | undefined> {
    const now = await this.look(before.id);
    if (before.object === undefined) return now;
    // Whoever picked a stale copy wants to watch that, for as long as it lasts.
    if (now?.object === before.object && (now.state !== 'forwarded' || before.state === 'forwarded')) return now;
    const [identity] = before.object.split(' ');
    const found = await this.heap.request('find', { text: identity }).catch(() => undefined);
    if (found) return this.look(found.cell);
    return now?.object === undefined ? now : undefined;
  }

  /** Nothing, if the cell has gone with its block. */
  private look(cell: CellId): Promise<CellDetail | undefined> {
    return this.heap.request('cell', { cell, wordCount: 1 }).catch(() => undefined);
  }
}
