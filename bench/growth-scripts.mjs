// Scripts whose work should be in proportion to `n`. `size` is the smaller `n`, and each runs at ten times that too.
const NODE = 'type Node { Node next; int value; }';
const repeat = (count, body, index = 'i') =>
  `int ${index} = 0; while (${index} < ${count}) { ${body} ${index} = ${index} + 1; }`;
const PUSH = 'Node node = alloc(Node); node.next = list; list = node;';
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** Of `n` objects that something weak is attached to, half die at the first collection and half at the second. */
const attached = (attach, declarations = '') => ({
  size: 10_000,
  script: (n) => `${NODE} ${declarations}
void fill(object kept, object extra) {
  ${repeat(n, `object o = alloc(Node); if ((i % 2) == 0) { kept.object[i] = o; } ${attach}`)}
}
void main() {
  object kept = alloc(${n}, 0); object extra = alloc(${n}, 0);
  fill(kept, extra); gc(); awaitFinalizers(); kept = null; gc(); awaitFinalizers(); gc();
}`,
});

/** Objects of about 100 bytes, a quarter of the heap in all. Twice as many again die young. */
export const LIVE_HEAP = {
  size: 200_000,
  heapMegabytes: (n) => n / 2500,
  script: (n) => `object grow(int count) {
  if (count == 0) { return null; }
  object tree = alloc(2, 16);
  object scrap = alloc(2, 16); scrap = alloc(2, 16);
  tree.object[0] = grow((count - 1) / 2);
  tree.object[1] = grow(count / 2);
  return tree;
}
void main() { object tree = grow(${n}); gc(); gc(); }`,
};

export const DIMENSIONS = {
  threads: {
    size: 100,
    script: (n) => `${NODE}
void work() {
  Node list = null; ${repeat(200, PUSH)} barrierWait("all", ${n + 1}); ${repeat(20_000, '', 'j')}
}
void main() { ${repeat(n, 'spawn(work);')} gc(); barrierWait("all", ${n + 1}); gc(); }`,
  },
  'short threads': {
    size: 3000,
    script: (n) => `void work() { object o = alloc(0, 4); barrierWait("done", 2); }
void main() { ${repeat(n, 'spawn(work); barrierWait("done", 2);')} gc(); }`,
  },
  'stack depth': {
    size: 15_000,
    script: (n) => `${NODE}
void descend(int depth) { Node node = alloc(Node); if (depth > 0) { descend(depth - 1); } else { gc(); gc(); } }
void main() { descend(${n}); }`,
  },
  globals: {
    size: 1000,
    script: (n) => `${lines(n, (index) => `object g${index} = alloc(0, 1);`)}
void main() { ${repeat(10, 'gc();')} }`,
  },
  'weak handles': attached('weakHandle("jni", o);'),
  'handle reuse': {
    size: 20_000,
    script: (n) => `void main() {
  object o = alloc(0, 1);
  ${repeat(n, 'weakhandle spare = weakHandle("vm", o); weakHandle("vm", o); releaseHandle(spare);')} gc();
}`,
  },
  tags: attached('tag(o); sample(o);'),
  references: attached('extra.object[i] = asObject(weakRef(o));'),
  // Each value is the key of the ephemeron that was made before, so a pass over them all in order finds only one.
  ephemerons: {
    size: 5000,
    script: (n) => `void main() {
  object all = alloc(${n}, 0); object key = alloc(0, 1); object value = null;
  ${repeat(n, 'value = key; key = alloc(0, 1); all.object[i] = asObject(ephemeron(key, value));')}
  value = null; gc(); gc();
}`,
  },
  finalizers: attached('addFinalizer(finish, o);', 'void finish(object o) {}'),
  destructors: {
    size: 30_000,
    script: (n) => `destructible ${NODE}
void fill() { Node list = null; ${repeat(n, PUSH)} gc(); }
void main() { fill(); gc(); sweep(); }`,
  },
  pins: {
    size: 10_000,
    script: (n) => `void main() {
  object all = alloc(${n}, 0);
  ${repeat(n, 'object o = alloc(0, 4); all.object[i] = o; if (!pin(o)) { all.object[i] = null; }')} gc();
  ${repeat(n, 'if (all.object[j] != null) { unpin(all.object[j]); }', 'j')} gc();
}`,
  },
  // Every other one dies, and then none of the holes is large enough.
  'large objects': {
    size: 200,
    heapMegabytes: (n) => n / 5,
    script: (n) => `void main() {
  object all = alloc(${n}, 0);
  ${repeat(n, 'object o = alloc(0, 5000); if ((i % 2) == 0) { all.object[i] = o; }')} gc();
  ${repeat(n / 2, 'all.object[(2 * j) + 1] = alloc(0, 9000);', 'j')} gc();
}`,
  },
  // A few survivors in every block, of several sizes, and then new objects among them.
  blocks: {
    size: 50_000,
    heapMegabytes: (n) => n / 2000,
    script: (n) => `void fill(object all, int shift) {
  ${repeat(n, 'object o = alloc(1, 8 * (((i / 64) + shift) % 8)); if ((i % 20) == shift) { all.object[i / 10] = o; }')}
}
void main() { object all = alloc(${n / 10}, 0); fill(all, 0); gc(); fill(all, 10); gc(); }`,
  },
  collections: {
    size: 500,
    heapMegabytes: () => 1,
    script: (n) => `${NODE}
void round() { Node list = null; ${repeat(40, PUSH)} weakhandle h = weakHandle("vm", list); gc(); releaseHandle(h); }
void main() { ${repeat(n, 'round();')} }`,
  },
};
