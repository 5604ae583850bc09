import { describe, expect, it } from 'vitest';
import { generateProgram } from '../../core/check/programs/generate';
import { EdgeKind } from '../../core/graph/object-graph';
import { HeapGraph } from '../../core/inspect/heap-graph';
import { Inspector } from '../../core/inspect/inspector';
import { entryOrigins, rootOrigins } from '../../core/inspect/origins';
import { Reachability } from '../../core/inspect/reachability';
import { finish } from '../../core/work';
import { randomSettings } from '../programs/settings';
import { boot, COLLECTOR_NAMES, VARIED } from '../run';

const STRENGTHS = [EdgeKind.Strong, EdgeKind.Ambiguous, EdgeKind.Finalizer, EdgeKind.Weak];

/** Holds the search of the bytes to the searches of the graph, for some of the objects. Gives their strengths. */
function compare(machine, every = 1) {
  const view = machine.collector.view();
  const reachability = new Reachability(machine, view);
  const graph = new HeapGraph(machine, [...rootOrigins(machine, view), ...entryOrigins(machine)]);
  finish(graph.build());
  const objects = view
    .spaces()
    .flatMap(({ blocks }) => blocks.flatMap((at) => machine.host.objectsIn(at, at + view.blockContaining(at).bytes)))
    .filter((object, index) => index % every === 0 && !machine.identities.isStale(object));
  return objects.map((object) => {
    const path = reachability.pathTo(object);
    // An object that the graph lacks stands at the node of the roots.
    const [shortest] = graph['nodeAt'][object >> 3]
      ? STRENGTHS.flatMap((kind) => finish(graph.pathsTo(object, kind, 1)).paths)
      : [];
    expect([path?.strength, path?.objects.length]).toEqual([shortest?.strength, shortest?.objects.length]);
    return path?.strength;
  });
}

function atLastStatement(text: string, options, look) {
  const { machine } = boot(text, options, { identities: true }, { print: (line) => look(machine, Number(line)) });
  expect(machine.run().failure).toBeUndefined();
}

describe('the search of the bytes agrees with the graph', () => {
  it('for each strength, and where the short way is through an ephemeron whose key is met late', () => {
    const text = `void finish(object o) {}
    object link(object next) { object o = alloc(1, 0); o.object[0] = next; return o; }
    ephemeron early; object far; weakref weak;
    int fill() {
      object value = link(link(null)); object key = link(link(value));
      early = ephemeron(key, value); far = link(link(link(key)));
      weak = weakRef(link(null)); weakHandle("jni", link(far)); addFinalizer(finish, link(link(null))); link(null);
      return addressOf(link(link(null)));
    }
    void main() { word stray = ambiguous(fill()); print(0); }`;
    let strengths;
    atLastStatement(text, {}, (machine) => (strengths = compare(machine)));
    expect(new Set(strengths)).toEqual(new Set([...STRENGTHS, undefined]));
  });

  it.each(VARIED)('in the middle of collections on %s', (collector) => {
    let [points, due, compared] = [0, 20, 0];
    const event = () => {
      if (++points < due) return;
      due *= 2;
      compared += compare(machine, 7).length;
    };
    const { machine } = boot(generateProgram(1).text, randomSettings(1, collector), { identities: true }, { event });
    machine.watch({ events: new Set(['phase', 'forward', 'mark']), statements: new Set() });
    expect(machine.run().failure).toBeUndefined();
    expect(compared).toBeGreaterThan(10);
  });
});

it.each(COLLECTOR_NAMES)('a large heap on %s is shown before it is counted or traced', (collector) => {
  const text = `void main() {
    object list = null; int i = 0;
    while (i < 20000) { object node = alloc(1, 120); node.object[0] = list; list = node; i = i + 1; }
    int garbage = addressOf(alloc(0, 1));
    print(garbage);
  }`;
  expect.assertions(6);
  atLastStatement(text, { collector }, (machine, garbage) => {
    const inspector = new Inspector(machine, '');
    const { spaces, counts, states } = inspector.overview();
    inspector.blocks(spaces.find(({ blockCount }) => blockCount > 0).id, 0, 2);
    expect([counts, inspector.states['blocks'].size]).toEqual([undefined, 2]);
    expect(inspector.verdict(garbage)).not.toHaveProperty('reachable');
    expect(inspector.verdict(machine.roots()[0].object)).toHaveProperty('reachable', true);

    const counted = finish(inspector.states.count());
    const inUse = states.reduce((sum, state) => sum + (state === 'free' ? 0 : counted[state]), 0);
    expect([inUse, inspector.overview().counts]).toEqual([20001, counted]);
    expect(inspector.liveness(garbage).reachable).toBe(false);
  });
});
