import { RequestError } from '../arguments';

/** Numbers things for the client during one stop. No number is used twice, so a stale one is always noticed. */
export class Handles<Item> {
  private readonly items: Item[] = [];
  private readonly first: number;

  constructor(
    private readonly noun: string,
    before: Handles<Item> | undefined,
  ) {
    this.first = before === undefined ? 1 : before.first + before.items.length;
  }

  add(item: Item): number {
    return this.first + this.items.push(item) - 1;
  }

  get(handle: number): Item {
    const item = this.items[handle - this.first];
    if (item !== undefined) return item;
    const isStale = handle >= 1 && handle < this.first;
    throw new RequestError(
      isStale ? `The ${this.noun} ${handle} belongs to an earlier stop.` : `There is no ${this.noun} ${handle}.`,
    );
  }
}
