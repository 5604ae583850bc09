// What a slice reads and writes, as seen in the act. The location that a step names is not enough for a reduction that
// must miss nothing: the code after a `yield` may also test a flag, push on a list or clear a whole bitmap.
import { IntList } from '../heap/int-list';
import type { Tap } from '../heap/store';

/** Pairs of a start and an end, in a space of numbers in which each piece of state has a range of its own. */
type Ranges = readonly number[];

export interface Footprint {
  readonly reads: Ranges;
  readonly writes: Ranges;
}

type Numbers = Uint8Array | Int16Array | Uint16Array | Int32Array;

const PIECE = 2 ** 33;
/** Where a piece's fields lie, beyond any element. */
const FIELDS = 2 ** 32;
export const EVERYTHING: Footprint = { reads: [], writes: [0, Infinity] };

const READING_METHODS = ['at', 'every', 'find', 'findIndex', 'includes', 'indexOf', 'reduce', 'slice', 'some'];

export function overlap(one: Ranges, other: Ranges): boolean {
  for (let a = 0; a < one.length; a += 2) {
    for (let b = 0; b < other.length; b += 2) if (one[a] < other[b + 1] && other[b] < one[a + 1]) return true;
  }
  return false;
}

/** If not, the two give the same state in either order. */
export function conflict(one: Footprint, other: Footprint): boolean {
  return overlap(one.writes, other.writes) || overlap(one.writes, other.reads) || overlap(one.reads, other.writes);
}

/** Puts a proxy before each piece of a machine's state, and logs the accesses between `start` and `take`. */
export class Recorder implements Tap {
  /** How many pieces there are. Set it back, and the pieces made next get the ranges of those made then. */
  pieces = 1;
  private log: { reads: number[]; writes: number[] } | undefined = undefined;
  private readonly buffers = new WeakMap<ArrayBufferLike, number>();
  private readonly bases = new WeakMap<object, number>();
  private readonly ignored = new Set<number>();

  start(): void {
    this.log = { reads: [], writes: [] };
  }

  take(): Footprint {
    const { log } = this;
    this.log = undefined;
    return log!;
  }

  /** Stops logging a record. */
  ignore(record: object): void {
    this.ignored.add(this.bases.get(record)!);
  }

  /** The script has printed. */
  output(): void {
    this.log?.writes.push(0, 1);
  }

  wrap<State extends object>(state: State): State {
    const base = PIECE * this.pieces++;
    if (!ArrayBuffer.isView(state)) return this.fields(state, base);
    if (!this.buffers.has(state.buffer)) this.buffers.set(state.buffer, base);
    return this.elements(state as unknown as Numbers, this.buffers.get(state.buffer)!) as unknown as State;
  }

  /** A record, or a list. */
  private fields<State extends object>(state: State, base: number): State {
    const fields = state as Record<string | symbol, unknown>;
    const places = new Map<unknown, number>(Object.keys(state).map((name, index) => [name, base + FIELDS + index]));
    let items: { raw: Int32Array; proxy: Numbers } | undefined;
    const proxy = new Proxy(fields, {
      get: (_, name) => {
        if (state instanceof IntList && name === 'items') {
          if (items?.raw !== state.items) items = { raw: state.items, proxy: this.elements(state.items, base) };
          return items.proxy;
        }
        const place = this.log && places.get(name);
        if (place && !this.ignored.has(base)) note(this.log!.reads, place, place + 1);
        return fields[name];
      },
      set: (_, name, value) => {
        const place = this.log && places.get(name);
        if (place && !this.ignored.has(base)) note(this.log!.writes, place, place + 1);
        fields[name] = value;
        return true;
      },
    });
    this.bases.set(proxy, base);
    return proxy as State;
  }

  private elements(array: Numbers, base: number): Numbers {
    const size = array.BYTES_PER_ELEMENT;
    const touch = (kind: 'reads' | 'writes', start: number, end: number): void => {
      if (this.log) note(this.log[kind], base + start * size, base + end * size);
    };
    const call = (name: string, args: unknown[]): unknown => {
      const [first, second, third] = args as number[];
      if (name === 'fill') touch('writes', second ?? 0, third ?? array.length);
      else if (name === 'set') touch('writes', second ?? 0, (second ?? 0) + (args[0] as Numbers).length);
      else if (name === 'copyWithin' && third !== undefined) {
        touch('reads', second, third);
        touch('writes', first, first + third - second);
      }
      // What is done through a view is not seen, so it counts as a write.
      else if (name === 'subarray' && first >= 0 && second >= 0) touch('writes', first, second);
      else touch(READING_METHODS.includes(name) ? 'reads' : 'writes', 0, FIELDS / size);
      return Reflect.apply(Reflect.get(array, name), array, args);
    };
    return new Proxy(array, {
      get: (_, name) => {
        const index = typeof name === 'string' ? +name : NaN;
        if (index === index) {
          touch('reads', index, index + 1);
          return array[index];
        }
        if (name === 'buffer') touch('writes', 0, FIELDS / size);
        const value = Reflect.get(array, name);
        if (typeof value !== 'function' || name === 'constructor') return value;
        return (...args: unknown[]) => call(name as string, args);
      },
      set: (_, name, value) => {
        const index = Number(name);
        touch('writes', index, index + 1);
        array[index] = value;
        return true;
      },
    });
  }
}

/** How many of the latest ranges a new one may be joined to. A loop seldom walks more arrays at once. */
const JOINABLE = 6;

function note(ranges: number[], start: number, end: number): void {
  for (let at = ranges.length - 2; at >= 0 && at >= ranges.length - 2 * JOINABLE; at -= 2) {
    if (start > ranges[at + 1] || end < ranges[at]) continue;
    ranges[at] = Math.min(ranges[at], start);
    ranges[at + 1] = Math.max(ranges[at + 1], end);
    return;
  }
  ranges.push(start, end);
}
