import type { Mailbox } from './mailbox';

type Category = 'stdout' | 'stderr' | 'console' | 'important';

// At most one batch goes out in each interval, which is about as much as an editor's console can take.
const INTERVAL_MS = 25;
const BATCH_CHARACTERS = 32 * 1024;
/** What each event of a batch counts as, beyond its text. */
const EVENT_CHARACTERS = 1024;
const MAX_UNSENT_EVENTS = 64;

/** Gathers lines into few output events. Nothing is dropped: a script that prints too fast is made to wait. */
export class Output {
  private batch: { readonly category: Category; output: string }[] = [];
  private characters = 0;
  private flushedAt = -Infinity;
  private posted = 0;

  constructor(private readonly mailbox: Mailbox) {}

  get isFull(): boolean {
    return this.characters >= BATCH_CHARACTERS;
  }

  writeLine(category: Category, line: string): void {
    if (this.batch.at(-1)?.category !== category) {
      this.batch.push({ category, output: '' });
      this.characters += EVENT_CHARACTERS;
    }
    this.batch.at(-1)!.output += `${line}\n`;
    this.characters += line.length + 1;
  }

  flushIfDue(): void {
    if (this.batch.length === 0 || performance.now() - this.flushedAt < INTERVAL_MS) return;
    if (this.posted - this.mailbox.outputEventsSent < MAX_UNSENT_EVENTS) this.flush();
  }

  flush(): void {
    if (this.batch.length === 0) return;
    for (const body of this.batch) this.mailbox.emit('output', body);
    this.posted += this.batch.length;
    this.batch = [];
    this.characters = 0;
    this.flushedAt = performance.now();
  }
}
