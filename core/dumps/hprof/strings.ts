import { NodeFlag } from '../dump';
import { ABSENT } from '../id-index';
import type { DumpInput, Pass } from '../reader';
import { bootClass, type JavaClass } from './classes';
import { ValueType } from './format';
import type { Graph } from './graph';
import { Encoding, TextPool } from './text-pool';
import { ARRAY_START_BYTES, Walk } from './walk';

export const MAX_CHARACTERS = ARRAY_START_BYTES / 2;

/** The texts of Strings. Each lies in an array that may come anywhere in the file, so they take a pass of their own. */
export class JavaStrings {
  /** Missing if the texts cannot be read, as up to Java 7, where a String may be any part of its array. */
  readonly type?: JavaClass;
  private readonly coderOffset?: number;
  private readonly valueName: number;
  /** A byte[] has UTF-16 in the order of the machine that the JVM ran on. */
  private readonly wide: Encoding;
  /** By node, for an array that a String has, its encoding plus one. */
  private readonly encodings: Uint8Array;

  constructor(
    private readonly graph: Graph,
    classes: readonly JavaClass[],
  ) {
    const type = bootClass(classes, 'java.lang.String');
    if (!type?.slots.some(({ name }) => name === 'offset')) this.type = type;
    this.coderOffset = type?.slots.find(({ name }) => name === 'coder')?.offset;
    this.valueName = graph.names.indexOf('value');
    const isBigEndian =
      bootClass(classes, 'jdk.internal.misc.UnsafeConstants')?.statics.get('BIG_ENDIAN') ??
      bootClass(classes, 'java.lang.StringUTF16')?.statics.get('HI_BYTE_SHIFT');
    this.wide = isBigEndian ? Encoding.Utf16BigEndian : Encoding.Utf16LittleEndian;
    this.encodings = new Uint8Array(graph.nodeCount);
  }

  /** The graph's newest node is a String, with these values. */
  note(bytes: Uint8Array, valuesAt: number): void {
    const array = this.graph.field(this.graph.node, this.valueName);
    const isWide = this.coderOffset !== undefined && bytes[valuesAt + this.coderOffset] !== 0;
    if (array !== ABSENT) this.encodings[array] = 1 + (isWide ? this.wide : Encoding.Latin1);
  }

  /** Names each String by its text. The texts that it gives have to follow the graph's names, which must be complete. */
  async read(input: DumpInput, pass: Pass): Promise<TextPool> {
    const { graph, encodings } = this;
    const texts = new TextPool();
    /** By array, the index of its text plus one. */
    const textOf = new Uint32Array(graph.nodeCount);
    const walk = new Walk(input, pass);
    let node = 0;
    await walk.run({
      instance: () => void node++,
      objectArray: () => void node++,
      primitiveArray(_at, type, length, valuesAt) {
        if (!encodings[++node] || (type !== ValueType.Byte && type !== ValueType.Char)) return;
        const isChars = type === ValueType.Char;
        const encoding: Encoding = isChars ? Encoding.Utf16BigEndian : encodings[node] - 1;
        const most = encoding === Encoding.Latin1 ? MAX_CHARACTERS : 2 * MAX_CHARACTERS;
        textOf[node] = 1 + texts.add(walk.bytes, valuesAt, Math.min(isChars ? 2 * length : length, most), encoding);
      },
    });
    for (let string = 0; string < graph.nodeCount; string++) {
      if (!(graph.nodeFlags[string] & NodeFlag.Text)) continue;
      const array = graph.field(string, this.valueName);
      // One that is still being constructed has no text.
      if (array === ABSENT || textOf[array] === 0) graph.nodeFlags[string] = 0;
      else graph.nodeName[string] = graph.names.list.length + textOf[array] - 1;
    }
    return texts;
  }
}
