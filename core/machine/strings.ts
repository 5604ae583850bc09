import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';

/** The script's strings, then any made during the run. Equal texts have equal indices. */
export class Strings {
  /** The made ones, as UTF-16 units with -1 after each. */
  private readonly units: IntList;
  private texts: string[];
  private indices: Map<string, number> | undefined;

  constructor(
    store: Store,
    private readonly literals: readonly string[],
  ) {
    this.units = store.list();
    this.texts = [...literals];
    store.afterLoad(() => this.decode());
  }

  text(index: number): string {
    return this.texts[index];
  }

  intern(text: string): number {
    this.indices ??= new Map(this.texts.map((known, index) => [known, index]));
    if (!this.indices.has(text)) {
      for (let index = 0; index < text.length; index++) this.units.push(text.charCodeAt(index));
      this.units.push(-1);
      this.indices.set(text, this.texts.push(text) - 1);
    }
    return this.indices.get(text)!;
  }

  private decode(): void {
    this.texts = [...this.literals];
    this.indices = undefined;
    let text = '';
    for (const unit of this.units.view()) {
      if (unit >= 0) {
        text += String.fromCharCode(unit);
      } else {
        this.texts.push(text);
        text = '';
      }
    }
  }
}
