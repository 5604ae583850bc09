import { EventEmitter, type Disposable, type Event } from 'vscode';
import type { HeapSource } from '../protocol/heap';
import type { Selection, ShownHeap } from '../protocol/webview';

/** A heap that the panels can show. */
export interface OpenHeap extends HeapSource {
  /** Replaced, never changed, so that two can be compared. */
  readonly shown: ShownHeap;
  readonly onDidChange: Event<void>;
  select(selection: Selection): void;
}

/** The one heap that the panels and the inline verdicts follow. */
export class HeapFocus implements Disposable {
  private readonly changed = new EventEmitter<void>();
  private followed?: { heap: OpenHeap; subscription: Disposable };

  /** Fires when another heap takes the focus, and when the one that has it changes. */
  readonly onDidChange = this.changed.event;

  get heap(): OpenHeap | undefined {
    return this.followed?.heap;
  }

  follow(heap: OpenHeap): void {
    if (heap === this.heap) return;
    this.followed?.subscription.dispose();
    this.followed = { heap, subscription: heap.onDidChange(() => this.changed.fire()) };
    this.changed.fire();
  }

  dispose(): void {
    this.followed?.subscription.dispose();
    this.changed.dispose();
  }
}
