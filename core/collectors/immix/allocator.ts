import { type Address, type Host, NULL } from '../../api';
import type { ImmixSpace } from './immix-space';

interface Buffer {
  cursor: Address;
  limit: Address;
}

/** Bumps through the holes of reusable blocks, and then through clean blocks. */
export class ImmixAllocator {
  /** The hole or clean block that is being filled. */
  readonly hole: Buffer;
  /** A clean block for objects longer than a line, so that no hole is passed over for their sake. */
  readonly overflow: Buffer;
  /** Where the search for holes goes on, up to the end of a reusable block. */
  private readonly search: Buffer;

  constructor(
    { store }: Host,
    private readonly space: ImmixSpace,
    readonly name: string,
    private readonly isForCopies: boolean,
  ) {
    const buffer = (): Buffer => store.record({ cursor: NULL, limit: NULL });
    this.hole = buffer();
    this.overflow = buffer();
    this.search = buffer();
  }

  /** NULL unless the bytes fit in the current hole. */
  tryAllocate(bytes: number): Address {
    return this.bump(this.hole, bytes);
  }

  /** NULL if there is no room. */
  allocate(bytes: number): Address {
    return (
      this.tryAllocate(bytes) || (bytes > this.space.lines.bytes ? this.inOverflow(bytes) : this.inNextHole(bytes))
    );
  }

  reset(): void {
    for (const buffer of [this.hole, this.overflow, this.search]) buffer.cursor = buffer.limit = NULL;
  }

  private inOverflow(bytes: number): Address {
    const { overflow } = this;
    return this.bump(overflow, bytes) || (this.takeCleanBlock(overflow) ? this.bump(overflow, bytes) : NULL);
  }

  /** A hole is at least a line long, so the object fits in any. */
  private inNextHole(bytes: number): Address {
    return this.takeHole() || this.takeCleanBlock(this.hole) ? this.bump(this.hole, bytes) : NULL;
  }

  private takeHole(): boolean {
    const { space, search, hole } = this;
    for (;;) {
      const start = space.lines.holeStart(search.cursor, search.limit);
      if (start !== NULL) {
        hole.cursor = start;
        hole.limit = search.cursor = space.lines.holeEnd(start, search.limit);
        return true;
      }
      search.cursor = search.limit = space.takeReusableBlock();
      if (search.cursor === NULL) return false;
      search.limit = space.blockEnd(search.cursor);
    }
  }

  private takeCleanBlock(buffer: Buffer): boolean {
    const block = this.space.takeCleanBlock(this.isForCopies);
    if (block === NULL) return false;
    buffer.cursor = block;
    buffer.limit = this.space.blockEnd(block);
    return true;
  }

  private bump(buffer: Buffer, bytes: number): Address {
    const object = buffer.cursor;
    if (bytes > buffer.limit - object) return NULL;
    buffer.cursor = object + bytes;
    this.space.starts.add(object);
    return object;
  }
}
