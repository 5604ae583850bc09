import { describe, expect, it } from 'vitest';
import { drawGraph } from '../../core/figure/draw-graph';
import { overlap } from '../../core/figure/geometry';
import { Layout } from '../../core/figure/layout';
import { SceneReader } from '../../core/figure/scene-reader';
import { Inspector } from '../../core/inspect/inspector';
import { digest } from '../../core/machine/digest';
import { COLLECTOR_NAMES, run, VARIED } from '../run';
import { EVERY_EVENT, watch } from './watch';

const SMALL = `type Node { Node left; Node right; }
void main() {
  Node a = alloc(Node); a.left = alloc(Node); a.right = a.left;
  Node b = alloc(Node); b.left = alloc(Node); b.right = b; b = null;
  weakref w = weakRef(a.left);
  gc(); gc();
}`;

const CHURN = `void main() { object all = alloc(6, 0); int i = 0;
  while (i < 40) { object o = alloc(1, 0); o.object[0] = all.object[(i * 5) % 6]; all.object[i % 6] = o;
    if ((i % 12) == 11) { gc(); } i = i + 1; } }`;

/** Object n points to n + 1, and all to #1. */
const LONG = `type Link { Link next; Link first; }
void main() { Link first = alloc(Link); Link last = first; int i = 1;
  while (i < 500) { last.next = alloc(Link); last = last.next; last.first = first; i = i + 1; } last = null; }`;

const named = (graph, key) => graph.nodes.find((node) => node.key === key);
const overlapping = ({ nodes }) =>
  nodes.flatMap((a, index) =>
    nodes.slice(0, index).flatMap((b) => (overlap(a.box, b.box) ? `${a.key}, ${b.key}` : [])),
  );

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  const options = { collector, heap: '512K' };

  it('draws what the script built, garbage included', () => {
    const seen = [];
    watch(SMALL, options, ['collection'], (draw) => seen.push(draw()));
    expect(seen[0].nodes.map(({ description }) => description.replace(/, \d+ B at .*?\./, '.'))).toEqual([
      'a, in main(). It points to #1 Node.',
      'w, in main(). It points to #5 weakref.',
      '#1 Node. left, right points to #2 Node.',
      '#2 Node.',
      '#3 Node. left points to #4 Node. right points to #3 Node.',
      '#4 Node.',
      '#5 weakref. referent points weakly to #2 Node.',
    ]);
    expect(seen[0].arrows.filter(({ attributes }) => 'stroke-dasharray' in attributes)).toHaveLength(1);
  });

  it.each(['packet', 'atomic'])("has the map's states at every event at %s grain, and changes nothing", (grain) => {
    const settings = { ...options, grain, gcThreads: 2 };
    const machine = watch(SMALL, settings, EVERY_EVENT, (draw, _, machine) => {
      const inspector = new Inspector(machine, '');
      for (const { kind, cell, description } of draw().nodes.filter(({ kind }) => kind !== 'root')) {
        const { state, object } = inspector.cell(Number(cell));
        expect(description).toContain(object);
        expect(description.replaceAll('-', ' ')).toContain(`${cell}: ${state.replace('-', ' ')}`);
        expect(kind === 'stale').toBe(machine.identities.isStale(Number(cell)));
      }
    });
    expect(digest(machine)).toBe(digest(run(SMALL, settings).machine));
  });

  it('has each object on a work list as it is reached, and none when the collection is over', () => {
    let reached = 0;
    watch(SMALL, options, ['mark', 'forward', 'collection-end'], (draw, event, machine) => {
      const { workLists } = draw();
      if (event.kind === 'collection-end') return expect(workLists.flatMap(({ entries }) => entries)).toEqual([]);
      // A collector that marks first has no use for a work list when it copies.
      if (event.kind === 'forward' && reached === 3) return;
      reached = (reached % 3) + 1;
      const labels = workLists.flatMap(({ entries }) => entries.map(({ label }) => label));
      expect(labels).toContain(`#${machine.identities.idAt(event.cell)}`);
    });
    expect(reached).toBe(3);
  });

  it.runIf(VARIED.includes(collector))(
    'keeps every place from step to step, forwards and then backwards, with no box over another',
    () => {
      const scenes = [];
      watch(CHURN, options, ['allocate', 'phase', 'forward'], (_, event, machine) =>
        scenes.push(new SceneReader(machine, event).read()),
      );
      const layout = new Layout();
      let last = new Map();
      for (const scene of [...scenes, ...scenes.toReversed()]) {
        const graph = drawGraph(scene, layout);
        const places = new Map(graph.nodes.map(({ key, box }) => [key, box]));
        expect(
          [...places].filter(([key, box]) => last.has(key) && JSON.stringify(last.get(key)) !== JSON.stringify(box)),
        ).toEqual([]);
        expect(overlapping(graph)).toEqual([]);
        last = places;
      }
      expect(scenes.length).toBeGreaterThan(45);
    },
  );

  it('marks what has changed since the last stop, however often it is asked', () => {
    const changed = [];
    watch(SMALL, options, ['allocate'], (draw) => {
      draw();
      changed.push(draw().nodes.flatMap(({ key, changed }) => (changed ? key : [])));
    });
    expect(changed).toEqual([[], ['#2'], ['#3'], ['#4'], ['#5']]);
  });

  it('shows a neighbourhood of a large heap, and counts what it leaves out', () => {
    const seen = [];
    watch(LONG, options, ['exit'], (draw, _, { identities }) =>
      seen.push(...[250, 251, 1].map((id) => draw(identities.addressOf(id)))),
    );
    const [middle, next, hub] = seen;
    const count = middle.nodes.filter(({ kind }) => kind === 'object').length;
    expect(middle.extent).toBe(`${count} of 500 objects, around #250 Link. Left out: ${500 - count} objects.`);
    expect(['#249', '#251', '#1'].map((key) => named(middle, key)?.kind)).toEqual(['object', 'object', 'object']);
    expect(named(middle, '#1').description).toContain(`Not drawn: ${499 - (count - 1)} pointers to it.`);
    expect(next.nodes).toEqual(middle.nodes);
    expect(hub.extent).toContain('around #1 Link');
    expect(seen.flatMap(overlapping)).toEqual([]);
  });

  it('draws an empty heap, and stays within its limits on a dense one with a deep stack', () => {
    const text = `void deep(object o, int n) { if (n > 0) { deep(o, n - 1); } else { gc(); } }
      void main() { gc(); object all = alloc(30, 0); int i = 0;
        while (i < 30) { all.object[i] = alloc(30, 0); i = i + 1; }
        while (i < 930) { object o = all.object[i % 30]; o.object[(i / 30) - 1] = all.object[(i / 30) - 1]; i = i + 1; }
        deep(all, 99); }`;
    const seen = [];
    watch(text, options, ['collection'], (draw) => seen.push(draw().extent));
    // 102 roots, of which 16 are drawn; and of their 16 pointers and the objects' 930, 160.
    expect(seen).toEqual(['0 objects.', '31 objects. Left out: 86 roots, 786 pointers between those drawn.']);
  });
});

it.each([
  ['jsc', 'mark', 'white', {}],
  ['shenandoah', 'forward', 'black', { heuristics: 'aggressive' }],
])('draws what is newly allocated on %s, at %s, in %s', (collector, event, colour, options) => {
  const colours = new Set();
  watch(SMALL, { collector, heap: '512K', ...options }, [event], (draw) => {
    for (const { description } of draw().nodes) colours.add(/: newly allocated \((\w+)/.exec(description)?.[1]);
  });
  expect(colours).toEqual(new Set([undefined, colour]));
});

it('never shows marksweep with a pointer from black to white while it marks', () => {
  let pointers = 0;
  watch(SMALL, { collector: 'marksweep', heap: '512' }, ['mark'], (_, event, machine) => {
    const scene = new SceneReader(machine, event).read();
    const stateOf = (key) => scene.objects.find((object) => object.key === key)?.state;
    const strong = scene.pointers.filter(({ kind }) => kind === 'strong');
    pointers += strong.length;
    expect(strong.filter(({ from, to }) => stateOf(from) === 'marked' && stateOf(to) === 'allocated')).toEqual([]);
    if (event.from !== 0) expect(stateOf(`#${machine.identities.idAt(event.from)}`)).toBe('grey');
  });
  expect(pointers).toBeGreaterThan(0);
});

it("lists semispace's waiting slots in the order in which it then takes them", () => {
  const text = `void main() { ${[...'abcdef'].map((name) => `object ${name} = alloc(0, 1);`).join(' ')} gc(); }`;
  let promised;
  const copied = [];
  watch(text, { collector: 'semispace', heap: '512', quantum: 2 }, ['phase', 'forward'], (draw, event, machine) => {
    if (event.kind === 'forward') copied.push(`root ${'abcdef'[machine.identities.idAt(event.cell) - 1]}`);
    else if (event.phase.name === 'closure') promised = draw().workLists[0].entries.map(({ label }) => label);
  });
  expect(promised).toEqual(copied);
  expect(copied).toEqual([...'efabcd'].map((name) => `root ${name}`));
});
