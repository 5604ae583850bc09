// HPROF files made up for a test, by the description at the top of HotSpot's heapDumper.cpp.
const TYPES = { object: 2, boolean: 4, char: 5, float: 6, double: 7, byte: 8, short: 9, int: 10, long: 11 };
const BYTES = { boolean: 1, char: 2, float: 4, double: 8, byte: 1, short: 2, int: 4, long: 8 };

const number = (bytes) => (value) =>
  Buffer.from(
    BigInt(value)
      .toString(16)
      .padStart(2 * bytes, '0'),
    'hex',
  );
export const [u1, u2, u4] = [1, 2, 4].map(number);
const join = (...parts) => Buffer.concat(parts.flat(Infinity));
export const record = (tag, ...body) => join(u1(tag), u4(0), u4(join(body).length), body);

/** Each method gives an item of the heap dump, and `file` puts them after the names that they use. Ids are added to `base`. */
export function hprofWriter({ idSize = 8, base = 0n } = {}) {
  const id = (value) => number(idSize)(value ? base + BigInt(value) : 0);
  const value = (type, held) => (type === 'object' ? id(held) : number(BYTES[type])(held));
  const records = [];
  const symbol = (text) => {
    const own = id(records.length + 1);
    records.push(record(0x01, own, Buffer.from(text)));
    return own;
  };
  const header = join(Buffer.from('JAVA PROFILE 1.0.2\0'), u4(idSize), u4(0), u4(0));
  return {
    id,
    header,
    class(own, name, { parent = 0, loader = 0, constants = [], statics = [], fields = [] } = {}) {
      records.push(record(0x02, u4(own), id(own), u4(1), symbol(name)));
      return join(
        [u1(0x20), id(own), u4(1), [parent, loader, 0, 0, 0, 0].map(id), u4(0)],
        [u2(constants.length), constants.map(([type, held], at) => [u2(at), u1(TYPES[type]), value(type, held)])],
        [u2(statics.length), statics.map(([field, type, held]) => [symbol(field), u1(TYPES[type]), value(type, held)])],
        [u2(fields.length), fields.map(([field, type]) => [symbol(field), u1(TYPES[type])])],
      );
    },
    instance(own, type, ...values) {
      const bytes = join(values.map(([kind, held]) => value(kind, held)));
      return join(u1(0x21), id(own), u4(1), id(type), u4(bytes.length), bytes);
    },
    objects: (own, type, held) => join(u1(0x22), id(own), u4(1), u4(held.length), id(type), held.map(id)),
    primitives: (own, type, held) =>
      join(
        u1(0x23),
        id(own),
        u4(1),
        u4(held.length),
        u1(TYPES[type]),
        held.map((each) => value(type, each)),
      ),
    root: (tag, own, ...rest) => join(u1(tag), id(own), rest),
    trace(serial, type, method, line) {
      records.push(record(0x04, id(serial), symbol(method), symbol('()V'), symbol('Main.java'), u4(type), u4(line)));
      records.push(record(0x05, u4(serial), u4(1), u4(1), id(serial)));
    },
    file: (...segments) =>
      join(
        header,
        records,
        segments.map((items) => record(0x1c, items)),
        record(0x2c),
      ),
    unsegmented: (items) => join(header, record(0x0c, items), records),
  };
}

export const CLASS = { object: 8, string: 16, reference: 24, weak: 32, main: 40, item: 48, items: 56, thread: 64 };

/**
 * A heap with every kind of item. Main.items has two Items, each with a String; one also has a WeakReference to a third.
 * The objects from 0x400 on are each held by one kind of root, and 0x800 is garbage that points to an Item.
 */
export function smallHeap(writer, { chars = false } = {}) {
  const { instance, primitives, root } = writer;
  const item = (own, text, other = 0) => instance(own, CLASS.item, ['int', 7], ['object', text], ['object', other]);
  const string = (own, text) => {
    const units = [...text].map((letter) => letter.charCodeAt(0));
    const isWide = units.some((unit) => unit > 255);
    const bytes = [...Buffer.from(text, isWide ? 'utf16le' : 'latin1')];
    return [
      chars ? primitives(own + 8, 'char', units) : primitives(own + 8, 'byte', bytes),
      instance(own, CLASS.string, ['object', own + 8], ...(chars ? [] : [['byte', Number(isWide)]])),
    ];
  };
  const below = (own, name, more) => writer.class(own, name, { parent: CLASS.object, ...more });
  const classes = [
    writer.class(CLASS.object, 'java/lang/Object'),
    below(CLASS.string, 'java/lang/String', { fields: [['value', 'object'], ...(chars ? [] : [['coder', 'byte']])] }),
    below(CLASS.weak, 'java/lang/ref/WeakReference', { parent: CLASS.reference }),
    below(CLASS.reference, 'java/lang/ref/Reference', {
      fields: [
        ['referent', 'object'],
        ['discovered', 'object'],
      ],
    }),
    below(CLASS.main, 'shop/Main', {
      constants: [
        ['long', 5],
        ['object', 0x500],
      ],
      statics: [
        ['count', 'short', 2],
        ['items', 'object', 0x100],
        ['lost', 'object', 0x9998],
      ],
    }),
    below(CLASS.item, 'shop/Item', {
      fields: [
        ['size', 'int'],
        ['text', 'object'],
        ['other', 'object'],
      ],
    }),
    below(CLASS.items, '[Lshop/Item;'),
    below(CLASS.thread, 'java/lang/Thread', { fields: [['name', 'object']] }),
  ];
  writer.trace(5, CLASS.main, 'run', 12);
  const rests = [[0xff], [1, writer.id(1)], [2, u4(1), u4(0)], [3, u4(1), u4(0)], [4, u4(1)], [5], [6, u4(1)], [7]];
  const objects = [
    writer.objects(0x100, CLASS.items, [0x200, 0, 0x210]),
    [item(0x200, 0x300), item(0x210, 0x310, 0x220), item(0x230, 0), item(0x800, 0, 0x200)],
    instance(0x220, CLASS.weak, ['object', 0x230], ['object', 0x200]),
    [string(0x300, 'café'), string(0x310, '日本'), string(0x320, 'worker')],
    rests.map((_, at) => instance(0x400 + 8 * at, CLASS.object)),
    [instance(0x480, CLASS.thread, ['object', 0x320]), primitives(0x500, 'long', [1, 2, 3])],
  ].flat(2);
  const roots = [
    ...rests.map(([tag, ...rest], at) => root(tag, 0x400 + 8 * at, ...rest)),
    root(8, 0x480, u4(1), u4(5)),
  ];
  return { classes, objects, roots };
}
