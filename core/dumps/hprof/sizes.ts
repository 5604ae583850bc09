import { alignUp } from '../../heap/address';
import { bootClass, type JavaClass } from './classes';
import { PRIMITIVES, valueSizes, ValueType } from './format';
import type { Survey } from './survey';

const UNSAFE = ['jdk.internal.misc.Unsafe', 'sun.misc.Unsafe'];
const [MIN_ALIGNMENT, MAX_ALIGNMENT] = [8, 256];
const LENGTH_BYTES = 4;

/**
 * Estimates what objects take in the heap. The format has only their values, with each reference as wide as an id, but
 * the static fields of Unsafe tell how the JVM that wrote it lays out arrays.
 */
export class Sizes {
  readonly caveat: string;
  private readonly idSize: number;
  private readonly header: number;
  private readonly alignment: number;
  private readonly valueBytes: Uint8Array;
  /** By type, where an array's elements start. */
  private readonly arrayBase = new Uint8Array(ValueType.Long + 1);

  constructor({ idSize, ids }: Survey, classes: readonly JavaClass[]) {
    const unsafe = UNSAFE.map((name) => bootClass(classes, name)).find(Boolean);
    const constant = (name: string, allowed: number[]): number | undefined =>
      allowed.find((value) => BigInt(value) === unsafe?.statics.get(name));
    const baseOf = (type: string): number | undefined =>
      constant(`ARRAY_${type.toUpperCase()}_BASE_OFFSET`, [12, 16, 20, 24]);
    const [scale, intBase] = [constant('ARRAY_OBJECT_INDEX_SCALE', [4, 8]), baseOf('int')];
    const isKnown = scale !== undefined && intBase !== undefined;

    this.idSize = idSize;
    this.valueBytes = valueSizes(scale ?? 4);
    // The length follows the header, and older JVMs pad it to a whole word.
    this.header = intBase ? Math.min(intBase - LENGTH_BYTES, 16) : idSize + 4;
    const addressBits = ids.low.filled().reduce((bits, low) => bits | low, MAX_ALIGNMENT);
    this.alignment = isKnown ? Math.max(addressBits & -addressBits, MIN_ALIGNMENT) : MIN_ALIGNMENT;
    for (const { type, name } of [...PRIMITIVES, { type: ValueType.Object, name: 'object' }]) {
      this.arrayBase[type] = baseOf(name) ?? alignUp(this.header + LENGTH_BYTES, this.valueBytes[type]);
    }
    const layout = `${this.header}-byte headers, ${scale ?? 4}-byte references and ${this.alignment}-byte alignment`;
    const source = isKnown ? 'as this dump’s Unsafe constants and addresses show' : 'which are HotSpot’s defaults';
    this.caveat = `HPROF records no sizes. These are estimates from ${layout}, ${source}; they leave out the fields and padding that the JVM adds to a few classes.`;
  }

  ofInstance(type: JavaClass): number {
    return alignUp(this.header + this.fieldBytes(type), this.alignment);
  }

  ofArray(type: ValueType, length: number): number {
    return alignUp(this.arrayBase[type] + length * this.valueBytes[type], this.alignment);
  }

  /** A class's static fields lie in its instance of java.lang.Class. */
  ofClass(staticTypes: readonly ValueType[], classClass: JavaClass | undefined): number {
    const statics = staticTypes.reduce((sum, type) => sum + this.valueBytes[type], 0);
    return alignUp((classClass ? this.ofInstance(classClass) : this.header) + statics, this.alignment);
  }

  private fieldBytes({ valueBytes, referenceCount }: JavaClass): number {
    return valueBytes - referenceCount * (this.idSize - this.valueBytes[ValueType.Object]);
  }
}
