import { formatCount } from '../../../protocol/format';
import { Column } from '../column';
import { IdIndex } from '../id-index';
import { DumpError, type DumpInput, type Pass } from '../reader';
import { ItemTag, RecordTag, ROOTS } from './format';
import { Encoding, MAX_TEXT_BYTES, TextPool } from './text-pool';
import { type ClassRecord, type Visitor, Walk } from './walk';

export interface Root {
  readonly tag: ItemTag;
  readonly object: bigint;
  readonly thread: number;
  /** For a local, the depth of its frame, or -1. For a thread, the number of its stack trace. */
  readonly detail: number;
}

interface Frame {
  readonly method: bigint;
  readonly file: bigint;
  readonly classSerial: number;
  /** Not above 0 if there is none. */
  readonly line: number;
}

/** A list of ids, as halves. */
class Ids {
  readonly low = new Column(Uint32Array);
  readonly high = new Column(Uint32Array);

  push(low: number, high: number): void {
    this.low.push(low);
    this.high.push(high);
  }

  index(): IdIndex {
    return new IdIndex(this.low.filled(), this.high.filled());
  }
}

/** The first pass: all but the contents of objects. Anything in the file may refer to what comes later. */
export class Survey implements Visitor {
  /** The root's, which is 0, and then those of the instances and arrays in the file's order. */
  readonly ids = new Ids();
  /** No more references than this leave the instances and arrays. */
  referenceBound = 0;
  readonly classes = new Map<bigint, ClassRecord>();
  /** By a class's id, and by its serial number, the symbol that names it. */
  readonly classSymbols = new Map<bigint | number, bigint>();
  readonly roots: Root[] = [];
  readonly frames = new Map<bigint, Frame>();
  readonly traces = new Map<number, bigint[]>();
  private readonly symbolIds = new Ids();
  private readonly symbolTexts = new TextPool();
  private symbolIndex?: IdIndex;

  private constructor(private readonly walk: Walk) {
    this.ids.push(0, 0);
  }

  static async of(input: DumpInput, pass: Pass): Promise<Survey> {
    const survey = new Survey(new Walk(input, pass));
    await survey.walk.run(survey);
    return survey;
  }

  get idSize(): number {
    return this.walk.idSize;
  }

  symbol(id: bigint | undefined): string | undefined {
    this.symbolIndex ??= this.symbolIds.index();
    return id === undefined ? undefined : this.symbolTexts.at(this.symbolIndex.findWhole(id));
  }

  record(tag: RecordTag, at: number, length: number): void {
    const { walk } = this;
    const { idSize, view } = walk;
    const check = (kind: string, least: number, most = least): void => {
      if (length >= least && length <= most) return;
      throw new DumpError(`the record of ${kind} cannot have ${formatCount(length)} bytes`, walk.offset);
    };
    if (tag === RecordTag.Symbol) {
      check('a name', idSize, idSize + MAX_TEXT_BYTES);
      this.symbolIds.push(walk.low(at), walk.high(at));
      this.symbolTexts.add(walk.bytes, at + idSize, length - idSize, Encoding.ModifiedUtf8);
    } else if (tag === RecordTag.LoadClass) {
      check('a class', 2 * idSize + 8);
      const name = walk.id(at + idSize + 8);
      this.classSymbols.set(view.getUint32(at), name).set(walk.id(at + 4), name);
    } else if (tag === RecordTag.Frame) {
      check('a frame', 4 * idSize + 8);
      const [id, method, , file] = [0, 1, 2, 3].map((nth) => walk.id(at + nth * idSize));
      const numbers = at + 4 * idSize;
      this.frames.set(id, { method, file, classSerial: view.getUint32(numbers), line: view.getInt32(numbers + 4) });
    } else {
      check('a stack trace', 12 + (length < 12 ? 0 : view.getUint32(at + 8) * idSize));
      const frames = Array.from({ length: view.getUint32(at + 8) }, (_, depth) => walk.id(at + 12 + depth * idSize));
      this.traces.set(view.getUint32(at), frames);
    }
  }

  root(tag: ItemTag, at: number): void {
    const { walk } = this;
    const { numbers } = ROOTS.get(tag)!;
    const [thread, detail] = [0, 1].map((nth) => (nth < numbers ? walk.view.getInt32(at + walk.idSize + 4 * nth) : -1));
    this.roots.push({ tag, object: walk.id(at), thread, detail });
  }

  class(record: ClassRecord): void {
    if (!this.classes.has(record.id)) this.classes.set(record.id, record);
  }

  instance(at: number, _classAt: number, _valuesAt: number, length: number): void {
    this.addObject(at);
    this.referenceBound += 1 + Math.floor(length / this.walk.idSize);
  }

  objectArray(at: number): void {
    this.addObject(at);
    this.referenceBound++;
  }

  elements(at: number, count: number): void {
    const { walk } = this;
    for (const end = at + count * walk.idSize; at < end; at += walk.idSize) {
      if (walk.low(at) !== 0 || walk.high(at) !== 0) this.referenceBound++;
    }
  }

  primitiveArray(at: number): void {
    this.addObject(at);
  }

  private addObject(at: number): void {
    this.ids.push(this.walk.low(at), this.walk.high(at));
  }
}
