import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { QuestionError } from '../../../core/dumps/answers/arguments';
import { largestFirst } from '../../../core/dumps/answers/buckets';
import { DumpComparison } from '../../../core/dumps/answers/comparison';
import { scratchFiles } from '../v8/snapshots';
import { aliveWith, answersFor, classNamed, instancesOf, open, runNode, smallHeaps } from './heaps';

const file = scratchFiles();
const sum = (items, measure) => items.reduce((total, item) => total + item[measure], 0);
const isFalling = (sizes) => sizes.every((size, at) => at === 0 || size <= sizes[at - 1]);

it('sorts sizes of any magnitude', () => {
  const size = fc.oneof(fc.nat(70_000), fc.nat(), fc.maxSafeNat());
  const check = (sizes) => {
    expect(Array.from(largestFirst(Float64Array.from(sizes)), (at) => sizes[at])).toEqual(
      sizes.toSorted((a, b) => b - a),
    );
  };
  fc.assert(fc.property(fc.array(size, { maxLength: 50 }), check), { seed: 1 });
});

describe("an application's heap, with 4,000 orders", () => {
  let answers;
  beforeAll(async () => {
    const maker = fileURLToPath(new URL('../../../bench/make-snapshot.mjs', import.meta.url));
    execFileSync(process.execPath, ['--no-concurrent-recompilation', maker, file('app.heapsnapshot'), '4000']);
    answers = await open(file('app.heapsnapshot'));
  });
  const groupsOf = (name) =>
    answers.classPaths({ class: classNamed(answers, name).id }).groups.map(({ count, text }) => [count, text]);

  it('counts each class, and each retained byte once', () => {
    const counts = ['Order', 'Customer', 'Annotation', 'JournalEntry', 'LeakedSession'];
    expect(counts.map((name) => classNamed(answers, name).count)).toEqual([4000, 200, 200, 1000, 40]);
    expect(classNamed(answers, 'JournalEntry').retainedSize).toBe(instancesOf(answers, 'JournalEntry')[0].retainedSize);
    expect(classNamed(answers, 'LeakedSession').retainedSize).toBe(
      sum(instancesOf(answers, 'LeakedSession'), 'retainedSize'),
    );
    const { rows, total } = answers.classes({ count: 1000, order: 'count' });
    expect([total, sum(rows, 'count')]).toEqual([answers.overview().classCount, answers.instances({}).total]);
    expect(isFalling(rows.map(({ count }) => count))).toBe(true);
  });

  it('pages the largest objects', () => {
    const { rows } = answers.instances({ count: 1000 });
    expect(rows[0].name).toMatch(/^global/);
    expect(isFalling(rows.map(({ retainedSize }) => retainedSize))).toBe(true);
    expect(answers.instances({ start: 990, count: 10 }).rows).toEqual(rows.slice(990));
    expect(answers.instances({ start: 1e9 }).rows).toEqual([]);
  });

  it('groups instances by the path that holds them', () => {
    expect(groupsOf('LeakedSession')).toEqual([[40, 'global → .sessionListeners → [*] → variable session']]);
    expect(groupsOf('Annotation')).toEqual([[200, 'global → .app → .orders → value → its WeakMap value']]);
    expect(groupsOf('JournalEntry').at(0)).toEqual([998, 'global → .app → .journal → .next ×*']);
  });

  it('gives one path where there is one, and each of several where there are more', () => {
    const texts = (object) => answers.paths({ object: object.id }).paths.map(({ text }) => text.replace(/\d+/g, 'N'));
    expect(texts(instancesOf(answers, 'LeakedSession')[0])).toEqual([
      'global → .sessionListeners → [N] → variable session',
    ]);
    // The largest orders are those with an annotation, which have a handler too.
    expect(texts(instancesOf(answers, 'Order')[0]).slice(0, 3).sort()).toEqual([
      'global → .app → .customers → value → .orders → [N]',
      'global → .app → .handlers → value → variable order',
      'global → .app → .orders → value',
    ]);
  });

  it('folds a list into one step', () => {
    const [last] = answers.instances({ class: classNamed(answers, 'JournalEntry').id, start: 999 }).rows;
    expect(answers.paths({ object: last.id }).paths[0].text).toBe('global → .app → .journal → .next ×999');
    expect(answers.map({ tile: last.id })).toMatchObject({ trail: { length: 13 }, trailOmitted: 989 });
  });

  it("tells of a WeakMap's value that it needs both key and map", () => {
    const [annotation] = instancesOf(answers, 'Annotation');
    const step = answers.paths({ object: annotation.id }).paths[0].steps.at(-1);
    expect(step.alsoNeeds.className).toBe('WeakMap');
    expect(step.sentence).toMatch(/^Order holds Annotation .* \(global → \.app → \.annotations\)$/);
    const strengths = answers.retainers({ object: annotation.id }).rows.map(({ strength }) => strength);
    expect(strengths.filter((strength) => strength !== 'weak')).toEqual(['ephemeron', 'ephemeron']);
    expect(strengths.slice(0, 2)).not.toContain('weak');
  });

  it('fills each tile of the map exactly, and zooms into any', () => {
    let groups = 0;
    const check = (tile) => {
      expect(answers.map({ tile: tile.id, depth: 0 }).tile).toMatchObject({ label: tile.label, count: tile.count });
      if (tile.count > 1) groups++;
      if (!tile.children) return;
      const own = tile.object?.shallowSize ?? 0;
      expect(own + sum(tile.children, 'retainedSize') + (tile.rest?.bytes ?? 0)).toBe(tile.retainedSize);
      expect(tile.rest?.bytes ?? 0).toBeGreaterThanOrEqual(0);
      expect(isFalling(tile.children.map(({ retainedSize }) => retainedSize))).toBe(true);
      tile.children.forEach(check);
    };
    const { tile } = answers.map({ depth: 4, count: 20 });
    check(tile);
    expect(groups).toBeGreaterThan(5);
    const app = tile.children.flatMap(({ children = [] }) => children).find(({ label }) => label.startsWith('app: '));
    expect(app.children[0]).toMatchObject({ label: '4,000 × Order', count: 4000 });
  });

  it('finds classes, functions, texts and ids', () => {
    expect(answers.search({ text: ' leakedSESSION ' }).classes.map(({ name }) => name)).toEqual(['LeakedSession']);
    const handlers = answers.search({ text: 'describeOrder', count: 1000 }).rows;
    expect(handlers.filter(({ kind }) => kind === 'function')).toHaveLength(200);
    const { rows } = answers.search({ text: 'customer-199-' });
    expect(rows.map(({ label }) => label)).toEqual(['"customer-199-example.test"']);
    expect(answers.search({ text: rows[0].fileId }).rows).toEqual(rows);
    expect(answers.object({ fileId: rows[0].fileId })).toMatchObject({
      text: 'customer-199-example.test',
      dominator: { className: 'Customer' },
    });
  });

  it('refuses what is not in the dump', () => {
    const questions = [
      () => answers.object({ object: '99999999' }),
      () => answers.object({ fileId: '@99999999' }),
      () => answers.paths({ object: '-1' }),
      () => answers.cut({ class: 'Order' }),
      () => answers.map({ tile: 'g99999999' }),
      () => answers.instances({ start: -1 }),
      () => answers.classes({ order: 'constructor' }),
      () => answers.search({ text: 'a', resume: 'x' }),
    ];
    for (const ask of questions) expect(ask).toThrow(QuestionError);
  });

  it('answers about the root, and about every kind of node', () => {
    const samples = answers.classes({ count: 1000 }).rows.filter(({ name }) => /^[(s]/.test(name));
    const ids = samples.map(({ id }) => answers.instances({ class: id, count: 1 }).rows[0].id);
    for (const object of ['0', '1', ...ids]) {
      const { paths, status } = answers.paths({ object });
      expect(paths.length > 0).toBe(status === 'held');
      for (const { steps } of paths) expect(steps.at(-1).object.id).toBe(object);
      expect(answers.cut({ object }).summary).not.toMatch(/undefined|NaN/);
    }
  });
});

it("tells a leak through Node's timers as one, whichever end of their list is nearer", async () => {
  const path = file('timers.heapsnapshot');
  runNode(
    `class Poller { constructor() { setInterval(() => this, 1e6).unref() } }
    for (let at = 0; at < 20; at++) new Poller();
    snapshot(process.argv[1]);`,
    path,
  );
  const answers = await open(path);
  const pollers = { class: classNamed(answers, 'Poller').id };
  const { groups } = answers.classPaths(pollers);
  expect(sum(groups, 'count')).toBe(20);
  for (const { text } of groups) expect(text).toMatch(/→ pending timer( ×\*)? → \._onTimeout → variable this$/);
  expect(answers.cut(pollers).references.map(({ sentence }) => sentence)).toEqual(
    Array(2).fill(expect.stringContaining('clearInterval()')),
  );
  // Each sentence starts where the one before it ended, also in a run that starts at another class.
  for (const { id } of instancesOf(answers, 'Poller')) {
    const [{ steps }] = answers.paths({ object: id }).paths;
    steps.slice(1).forEach(({ sentence }, at) => expect(sentence.split(' holds ')[0]).toBe(steps[at].object.label));
  }
});

it("tells of an emitter's listeners by their event, and of Node's way to a running callback in one step", async () => {
  const path = file('listeners.heapsnapshot');
  runNode(
    `class Cart {}
    class Logged {}
    globalThis.journal = { _events: { change: [new Logged()] } };
    (function serve(prices) {
      for (const cart of [new Cart(), new Cart(), new Cart()]) prices.on('change', () => cart);
      setInterval(() => process.exit(snapshot(process.argv[1]) && prices && 0));
    })(new (require('node:events'))());`,
    path,
  );
  const answers = await open(path);
  const [carts, logged] = ['Cart', 'Logged'].map((name) => ({ class: classNamed(answers, name).id }));
  expect(answers.classPaths(carts).groups).toMatchObject([
    {
      count: 3,
      text: expect.stringMatching(
        /^global → running task → \._onTimeout → variable prices → listeners for "change" → \[\*] → (block variable|variable cart)$/,
      ),
    },
  ]);
  expect(answers.cut(carts).references.map(({ sentence }) => sentence)).toEqual([
    'remove the listeners for "change", with off(), from EventEmitter',
  ]);
  expect(answers.classPaths(logged).groups[0].text).toBe('global → .journal → ._events → .change → [*]');
});

it("names Node's global alike in a snapshot that the inspector took", async () => {
  const answers = await answersFor([{ type: 'synthetic', edges: [['shortcut', 'global', 1]] }, { name: 'global / ' }]);
  expect(answers.object({ object: '1' })).toMatchObject({ label: 'global', className: 'global' });
});

it('puts first the path along which a class grew most in bytes, though another gained more objects', async () => {
  const heap = (bigSize, extras) =>
    answersFor([
      { type: 'synthetic', edges: [['shortcut', 'global', 1]] },
      { name: 'global', edges: [['property', 'big', 2], ...extras.map((_, at) => ['element', at, 3 + at])] },
      ...[bigSize, ...extras].map((size) => ({ name: 'Text', size })),
    ]);
  const last = await heap(5000, [16, 16]);
  const { groups } = new DumpComparison(await heap(1000, []), last).growthPaths({ class: classNamed(last, 'Text').id });
  expect(groups).toMatchObject([
    { text: 'global → .big', count: 0, bytes: 4000 },
    { text: 'global → [*]', count: 2, bytes: 32 },
  ]);
});

it('says which script a function with no name is from', async () => {
  const path = file('anonymous.heapsnapshot');
  runNode(
    `const source = 'class Held {}; const held = new Held(); globalThis.listeners = [() => held]';
    require('node:vm').compileFunction(source, [], { filename: '/srv/app/café/index.js' })();
    snapshot(process.argv[1]);`,
    path,
  );
  const answers = await open(path);
  const [{ steps }] = answers.paths({ object: instancesOf(answers, 'Held')[0].id }).paths;
  expect(steps.at(-2).sentence).toBe('Array holds (anonymous)(), from café/index.js, at index 0');
});

it("names each of JavaScript's ways to hold an object", async () => {
  const ways = {
    'value for "k"': `new Map([['k', it]])`,
    'value for "k9"': `new Map([...Array(20).keys()].map((at) => ['k' + at, at === 9 ? it : at]))`,
    value: `new Map([[1, 1], [2, 2], [3, 3], [4, 4], [5, it]])`,
    key: `new Map([[1, 1], [it, 2]])`,
    member: `new Set([1, it])`,
    '[2]': `[0, 0, it]`,
    '[1000000]': `Object.assign([], { 1000000: it })`,
    '["two words"]': `({ 'two words': it })`,
    '.#secret': `new (class { #secret = it })()`,
    'variable it': `(() => { const inner = {}; return () => [inner, it]; })()`,
    'bound this': `Math.abs.bind(it)`,
    'bound argument': `Math.abs.bind(null, it)`,
    'result or reaction': `Promise.resolve(it)`,
    prototype: `Object.create(it)`,
  };
  const statements = Object.values(ways).map(
    (way, at) => `globalThis.way${at} = ((it) => ${way})(new (class Way${at} {})());`,
  );
  runNode(
    `${statements.join('\n')}
    class Mixed {}
    globalThis.mixed = new Map([[new Mixed(), new Mixed()], ['a', new Mixed()]]);
    setImmediate(snapshot, process.argv[1]);`,
    file('ways.heapsnapshot'),
  );
  const answers = await open(file('ways.heapsnapshot'));
  const groups = (name) => answers.classPaths({ class: classNamed(answers, name).id }).groups;
  Object.keys(ways).forEach((via, at) => {
    expect(groups(`Way${at}`).map(({ path }) => path.text)).toContain(`global → .way${at} → ${via}`);
  });
  expect(groups('Mixed').map(({ count, text }) => `${count} ${text}`)).toEqual([
    '2 global → .mixed → value',
    '1 global → .mixed → key',
  ]);
});

it('goes through a large heap in slices, and finds each match once, largest first', async () => {
  const texts = 30_000;
  runNode(
    `globalThis.texts = Array.from({ length: ${texts} }, (_, at) => ['needle', at].join(' '));
    snapshot(process.argv[1]);`,
    file('texts.heapsnapshot'),
  );
  const answers = await open(file('texts.heapsnapshot'));
  const found = [];
  let [slices, resume] = [0];
  do {
    const slice = answers.search({ text: 'NEEDLE ', resume, count: 0 });
    for (let start = 0; start < slice.total; start += 1000)
      found.push(...answers.search({ text: 'needle', resume, start, count: 1000 }).rows);
    [slices, resume] = [slices + 1, slice.resume];
  } while (resume);
  expect(slices).toBeGreaterThan(1);
  expect(found.filter(({ name }) => /^needle \d+$/.test(name))).toHaveLength(texts);
  expect(isFalling(found.map(({ retainedSize }) => retainedSize))).toBe(true);

  const shape = answers.references({ object: found.at(-2).id }).rows.find(({ name }) => name === '(map)').object;
  const { rows } = answers.retainers({ object: shape.id, count: 1000 });
  expect(isFalling(rows.map(({ object }) => -object.distance))).toBe(true);
  expect(answers.retainers({ object: shape.id, start: 900, count: 100 }).rows).toEqual(rows.slice(900));
});

it('takes a tree for one path, and the keys of a dictionary for one', async () => {
  runNode(
    `class Branch { constructor(depth) { if (depth > 0) [this.left, this.right] = [new Branch(depth - 1), new Branch(depth - 1)]; } }
    class Cached {}
    globalThis.tree = new Branch(10);
    class Head {}
    for (let at = 0; at < 500; at++) globalThis.pairs = [new Head(), globalThis.pairs];
    globalThis.cache = {};
    for (let at = 0; at < 100; at++) cache['user' + at] = new Cached();
    setImmediate(snapshot, process.argv[1]);`,
    file('tree.heapsnapshot'),
  );
  const answers = await open(file('tree.heapsnapshot'));
  const largest = (name) => answers.classPaths({ class: classNamed(answers, name).id }).groups[0];
  expect(largest('Cached')).toMatchObject({ count: 100, text: 'global → .cache → .*' });
  expect(largest('Head').text).toBe('global → .pairs → [*] ×* → [*]');
  expect(largest('Branch').text).toBe('global → .tree → (.left | .right) ×*');
  expect(largest('Branch').count).toBeGreaterThan(1900);
});

it('counts a temporary handle only where nothing else holds the object', async () => {
  const answers = await answersFor([
    {
      type: 'synthetic',
      edges: [
        ['shortcut', 'global', 1],
        ['element', 1, 2],
      ],
    },
    { name: 'global', edges: [['property', 'kept', 3]] },
    {
      type: 'synthetic',
      name: '(Handle scope)',
      edges: [
        ['element', 1, 3],
        ['element', 2, 4],
      ],
    },
    { name: 'Kept' },
    { name: 'Passing' },
  ]);
  expect(answers.cut({ object: '3' })).toMatchObject({ size: 1, notes: [expect.stringContaining('temporary handle')] });
  expect(answers.cut({ object: '4' }).status).toBe('impossible');
  expect(answers.paths({ object: '4' }).paths[0].text).toBe('(Handle scope) → (internal)');
});

it('gives only paths that would each keep the object alive, and misses no object that is', async () => {
  let several = 0;
  const check = async ({ nodes, references }) => {
    const answers = await answersFor(nodes);
    const alive = aliveWith(references);
    for (let node = 2; node < 8; node++) {
      const { status, paths } = answers.paths({ object: String(node) });
      expect(status === 'held').toBe(alive.has(node));
      if (paths.length > 1) several++;
      for (const { steps } of paths) {
        const visited = steps.map(({ object }) => Number(object.id));
        expect([visited[0], visited.at(-1), new Set(visited).size]).toEqual([1, node, visited.length]);
        steps.slice(1).forEach(({ via }, at) => {
          const isThisStep = ({ from, key, to, type, name }) =>
            to === visited[at + 1] &&
            (type === 'entry'
              ? key === visited[at] && via === 'its WeakMap value' && alive.has(from)
              : from === visited[at] && type !== 'weak' && via.slice(1).replace(')', '') === name);
          expect(references.some(isThisStep)).toBe(true);
        });
      }
    }
  };
  await fc.assert(fc.asyncProperty(smallHeaps, check), { seed: 2, numRuns: Number(process.env.RUNS ?? 300) });
  expect(several).toBeGreaterThan(100);
});
