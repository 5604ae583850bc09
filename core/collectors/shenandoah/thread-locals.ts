import { type Address, NULL } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Host } from '../../machine/host';

export enum Local {
  Thread,
  /** The unused part of the thread's buffer for copies, its GCLAB. */
  BufferTop,
  BufferEnd,
  /** How many evacuation scopes it is in. */
  ScopeDepth,
  /** 1 while it waits for the count of evacuating threads to reach zero. */
  Waiting,
  /** 1 once it has learnt, in this scope, that evacuation has failed. */
  OutOfMemory,
  /** The object that it is evacuating, and the copy that it has neither published nor discarded. */
  Original,
  Copy,
}
const ROW = Local.Copy + 1;

/** Where a thread's row starts. */
export type Locals = number;

/** What each thread needs to evacuate, script threads and workers alike. A row lasts for one evacuation. */
export class ThreadLocals {
  private readonly rows: IntList;

  constructor(private readonly host: Host) {
    this.rows = host.store.list();
  }

  ofRunningThread(): Locals {
    const { rows } = this;
    const thread = this.host.runningThread;
    for (let row = 0; row < rows.length; row += ROW) if (rows.items[row + Local.Thread] === thread) return row;
    const row = rows.extend(ROW);
    this.set(row, Local.Thread, thread);
    return row;
  }

  get(locals: Locals, field: Local): number {
    return this.rows.items[locals + field];
  }

  set(locals: Locals, field: Local, value: number): void {
    this.rows.items[locals + field] = value;
  }

  some(test: (locals: Locals) => boolean): boolean {
    for (let row = 0; row < this.rows.length; row += ROW) if (test(row)) return true;
    return false;
  }

  /** The id of a thread whose unfinished evacuation has this original, or this copy. */
  threadWith(field: Local.Original | Local.Copy, address: Address): number | undefined {
    for (let row = 0; row < this.rows.length; row += ROW) {
      if (this.get(row, Local.Copy) !== NULL && this.get(row, field) === address) return this.get(row, Local.Thread);
    }
    return undefined;
  }

  /** Only in a pause. The buffers need no retiring, since their unused parts are always fillers. */
  clear(): void {
    this.rows.length = 0;
  }
}
