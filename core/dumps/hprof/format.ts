// HPROF as HotSpot's heapDumper.cpp writes it. Numbers are big-endian, and an id takes 4 or 8 bytes.

export enum RecordTag {
  Symbol = 0x01,
  LoadClass = 0x02,
  Frame = 0x04,
  Trace = 0x05,
  HeapDump = 0x0c,
  Segment = 0x1c,
  End = 0x2c,
}

/** What a heap dump is made of. These have no lengths, so one that is unknown cannot be skipped. */
export enum ItemTag {
  JniGlobal = 0x01,
  JniLocal = 0x02,
  JavaFrame = 0x03,
  NativeStack = 0x04,
  StickyClass = 0x05,
  ThreadBlock = 0x06,
  Monitor = 0x07,
  Thread = 0x08,
  Class = 0x20,
  Instance = 0x21,
  ObjectArray = 0x22,
  PrimitiveArray = 0x23,
  UnknownRoot = 0xff,
}

/** By tag: what it says of its object, and how many ids and four-byte numbers it has. */
export const ROOTS = new Map([
  [ItemTag.JniGlobal, { reason: 'a JNI global reference', ids: 2, numbers: 0 }],
  [ItemTag.JniLocal, { reason: 'a JNI local reference', ids: 1, numbers: 2 }],
  [ItemTag.JavaFrame, { reason: 'a stack frame', ids: 1, numbers: 2 }],
  [ItemTag.NativeStack, { reason: 'on a native stack', ids: 1, numbers: 1 }],
  [ItemTag.StickyClass, { reason: 'a class of the boot loader', ids: 1, numbers: 0 }],
  [ItemTag.ThreadBlock, { reason: 'held by a thread block', ids: 1, numbers: 1 }],
  [ItemTag.Monitor, { reason: 'a monitor in use', ids: 1, numbers: 0 }],
  [ItemTag.Thread, { reason: 'a live thread', ids: 1, numbers: 2 }],
  [ItemTag.UnknownRoot, { reason: 'the dump does not say of what kind', ids: 1, numbers: 0 }],
]);

export enum ValueType {
  Object = 2,
  Boolean = 4,
  Char,
  Float,
  Double,
  Byte,
  Short,
  Int,
  Long,
}

export const PRIMITIVES = [
  { type: ValueType.Boolean, name: 'boolean', descriptor: 'Z', bytes: 1 },
  { type: ValueType.Char, name: 'char', descriptor: 'C', bytes: 2 },
  { type: ValueType.Float, name: 'float', descriptor: 'F', bytes: 4 },
  { type: ValueType.Double, name: 'double', descriptor: 'D', bytes: 8 },
  { type: ValueType.Byte, name: 'byte', descriptor: 'B', bytes: 1 },
  { type: ValueType.Short, name: 'short', descriptor: 'S', bytes: 2 },
  { type: ValueType.Int, name: 'int', descriptor: 'I', bytes: 4 },
  { type: ValueType.Long, name: 'long', descriptor: 'J', bytes: 8 },
] as const;

/** By type, the bytes that a value takes, or 0 if there is no such type. */
export function valueSizes(referenceBytes: number): Uint8Array {
  const sizes = new Uint8Array(256);
  for (const { type, bytes } of PRIMITIVES) sizes[type] = bytes;
  sizes[ValueType.Object] = referenceBytes;
  return sizes;
}

export const hex = (value: number | bigint): string => `0x${value.toString(16)}`;

/** `[Ljava/lang/String;` is `java.lang.String[]`. */
export function sourceName(internal: string): string {
  const depth = /^\[*/.exec(internal)![0].length;
  const element = internal.slice(depth);
  const name =
    depth === 0
      ? element
      : (PRIMITIVES.find(({ descriptor }) => descriptor === element)?.name ?? element.replace(/^L|;$/g, ''));
  return name.replaceAll('/', '.') + '[]'.repeat(depth);
}
