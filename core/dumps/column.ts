import { formatCount } from '../../protocol/format';
import { DumpError, MAX_COUNT } from './reader';

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** A typed array that grows, for a format that does not say beforehand how much is coming. */
export class Column<Values extends Numbers> {
  length = 0;
  private values: Values;

  constructor(private readonly Type: new (length: number) => Values) {
    this.values = new Type(1024);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = value;
  }

  at(index: number): number {
    return this.values[index];
  }

  /** Not a copy. The room beyond it was never written, and so takes no real memory. */
  filled(): Values {
    return this.values.subarray(0, this.length) as Values;
  }

  private grow(): void {
    if (this.length === MAX_COUNT) {
      throw new DumpError(`the file has more than ${formatCount(MAX_COUNT)} objects or references`);
    }
    const larger = new this.Type(Math.min(2 * this.length, MAX_COUNT));
    larger.set(this.values);
    this.values = larger;
  }
}
