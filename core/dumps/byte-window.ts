import { DumpError, type DumpInput, type Pass } from './reader';

/** The bytes of a stream from `at` up to `end`. A zero follows them, at which every scanning loop stops. */
export class ByteWindow {
  bytes = new Uint8Array(1);
  at = 0;
  end = 0;
  /** The offset in the stream of `bytes[0]`. */
  private base = 0;
  private readonly chunks: AsyncIterator<Uint8Array>;

  constructor(input: DumpInput, pass?: Pass) {
    this.chunks = input.chunks(pass)[Symbol.asyncIterator]();
  }

  get offset(): number {
    return this.base + this.at;
  }

  /** Drops what is before `at` and at least doubles the rest, so that rescanning it stays linear. False if nothing came. */
  async extend(): Promise<boolean> {
    const kept = this.end - this.at;
    this.bytes.copyWithin(0, this.at, this.end);
    this.base += this.at;
    this.at = 0;
    this.end = kept;
    while (this.end <= 2 * kept) {
      const next = await this.chunks.next();
      if (next.done) break;
      const end = this.end + next.value.length;
      if (end >= this.bytes.length) {
        const larger = new Uint8Array(2 * end + 1);
        larger.set(this.bytes.subarray(0, this.end));
        this.bytes = larger;
      }
      this.bytes.set(next.value, this.end);
      this.end = end;
    }
    this.bytes[this.end] = 0;
    return this.end > kept;
  }

  /** `place` completes "the file ends", as in `inside "nodes"`. */
  async extendOrFail(place: string): Promise<void> {
    if (!(await this.extend())) throw new DumpError(`the file is cut short: it ends ${place}`, this.base + this.end);
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }
}
