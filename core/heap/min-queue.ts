import type { IntList } from './int-list';

/** Ints that come out least first: a binary heap in a list. */
export class MinQueue {
  constructor(private readonly list: IntList) {}

  get isEmpty(): boolean {
    return this.list.length === 0;
  }

  get least(): number {
    return this.list.items[0];
  }

  add(value: number): void {
    let at = this.list.extend(1);
    const { items } = this.list;
    for (; at > 0 && items[(at - 1) >> 1] > value; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = value;
  }

  dropLeast(): void {
    const value = this.list.pop();
    const { items, length } = this.list;
    let at = 0;
    for (let child = 1; child < length; at = child, child = 2 * at + 1) {
      if (child + 1 < length && items[child + 1] < items[child]) child++;
      if (items[child] >= value) break;
      items[at] = items[child];
    }
    items[at] = value;
  }
}
