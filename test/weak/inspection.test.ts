import { describe, expect, it } from 'vitest';
import { Inspector } from '../../core/inspect/inspector';
import { digest } from '../../core/machine/digest';
import { boot, COLLECTOR_NAMES, run } from '../run';

const EVERYTHING = `type File { int fd; }
void close(File file) { file.fd = 1; }
void main() {
  object live = alloc(0, 0); File file = alloc(File); object dead = alloc(0, 0);
  ephemeron pair = ephemeron(file, alloc(0, 0)); softref soft = softRef(dead); weakref weak = weakRef(file);
  phantomref phantom = phantomRef(file);
  addFinalizer(close, file);
  tag(dead); sample(dead); weakHandle("jni", live); weakHandle("jni", dead); weakHandle("vm", null);
  file = null; dead = null;
  gc(); awaitFinalizers();
}`;
const ORDER = 'ephemerons softrefs weakrefs finalizers phantomrefs jvmti jfr jni vm'.split(' ');
const watching = (...events: string[]) => ({ events: new Set(events), statements: new Set<number>() });

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  const options = { collector, heap: '2M', gcThreads: 2, referencesPerThread: 0 };

  it('stops at each weak phase that has entries, inside one phase of the collector', () => {
    const stops = (text: string) => {
      const seen: [string, string | undefined][] = [];
      const event = ({ phase }) => {
        if (machine.definition.phases.includes(phase)) return;
        const inspector = new Inspector(machine, 'a.gcs');
        expect(inspector.overview().phase).toBe(phase.name);
        expect(inspector.weak.phases().find(({ name }) => name === phase.name)!.status).toBe('running');
        seen.push([phase.name, machine.cycles.phase?.name]);
      };
      const { machine } = boot(text, options, { identities: true }, { event });
      machine.watch(watching('phase'));
      expect(machine.run().failure).toBeUndefined();
      return seen;
    };
    expect(stops(EVERYTHING).map(([name]) => name)).toEqual(ORDER);
    expect(new Set(stops(EVERYTHING).map(([, outer]) => outer)).size).toBe(1);
    expect(stops('void main() { sample(alloc(0, 0)); gc(); }').map(([name]) => name)).toEqual(['jfr']);
    expect(stops('void main() { gc(); }')).toEqual([]);
  });

  it('never calls dead what weak processing goes on to keep, and says why it clears what it calls live', () => {
    const text = `void close(object o) {} void main() {
      object key = alloc(0, 0); object value = alloc(1, 0); value.object[0] = alloc(0, 9000);
      object file = alloc(1, 0); file.object[0] = alloc(0, 0); object dead = alloc(0, 0);
      print(value); print(value.object[0]); print(file); print(file.object[0]);
      ephemeron pair = ephemeron(key, value); addFinalizer(close, file);
      weakref weak = weakRef(file); weakHandle("jni", dead);
      value = null; file = null; dead = null; gc(); }`;
    const cleared: boolean[] = [];
    const event = ({ kind, cell }) => {
      const { view } = new Inspector(machine, 'a.gcs');
      if (machine.weak.ledger.hasReached('vm')) return;
      expect(output.map((address) => view.explain(Number(address)).live)).toEqual([true, true, true, true]);
      if (kind !== 'weak-clear') return;
      const { live, caveats } = view.explain(cell);
      cleared.push(!live || caveats.some((caveat) => caveat.includes('cleared')));
    };
    const { machine, output } = boot(text, options, { identities: true }, { event });
    machine.watch(watching('phase', 'weak-clear'));
    expect(machine.run().failure).toBeUndefined();
    expect(cleared).toEqual([true, true]);
  });

  it('does not say that an object may yet be reached, once nothing can reach it', () => {
    const text = 'void main() { object o = alloc(0, 0); weakHandle("jni", o); o = null; gc(); }';
    const reasons: string[] = [];
    const event = ({ cell }) => reasons.push(new Inspector(machine, 'a.gcs').view.explain(cell).reason);
    const { machine } = boot(text, options, { identities: true }, { event });
    machine.watch(watching('weak-clear'));
    machine.run();
    expect(reasons).toEqual([expect.not.stringContaining('may yet')]);
  });

  it('tells what became of each entry', () => {
    const { weak } = new Inspector(run(EVERYTHING, options, { identities: true }).machine, 'a.gcs');
    const fates = ORDER.flatMap((phase) => weak.entries(phase as never, 0, 9));
    expect(fates.map(({ name, object, fate }) => `${name} ${object} ${fate.replace('updated', 'kept')}`)).toEqual([
      '#5 ephemeron #2 File kept',
      '#6 softref #3 object cleared',
      '#7 weakref #2 File cleared',
      'finalizer 1 #2 File resurrected',
      '#8 phantomref #2 File kept',
      'tag 1 #3 object cleared',
      'sample 2 #3 object cleared',
      'jni handle 3 #1 object kept',
      'jni handle 4 #3 object cleared',
      'vm handle 5 undefined skipped',
    ]);
    expect(weak.phases().map(({ status }) => status)).toEqual(ORDER.map(() => 'done'));
  });

  it('calls an entry updated exactly when its object has moved', () => {
    const text = `void close(object o) {} void main() {
      object o = alloc(0, 0); tracker t = track(o); tag(o); weakHandle("vm", o); addFinalizer(close, o);
      int i = 0; while (i < 2000) { object litter = alloc(0, 8); i = i + 1; }
      gc(); print(hasMoved(t)); }`;
    const { machine, output } = run(text, { ...options, verify: true, defrag: 'always' }, { identities: true });
    const { weak } = new Inspector(machine, 'a.gcs');
    const moved = output[0] === 'true';
    expect(moved).toBe(machine.collector.headerWords !== undefined);
    for (const phase of ['finalizers', 'jvmti', 'vm'] as const) {
      expect(weak.entries(phase, 0, 1)[0].fate).toBe(moved ? 'updated' : 'kept');
      expect(machine.weak.ledger.countsOf(phase)).toMatchObject({ visited: 1, updated: Number(moved) });
    }
  });

  it('answers between any two steps, and after going back, without changing the run', () => {
    const atomic = { ...options, grain: 'atomic' };
    const { machine } = boot(EVERYTHING, atomic, { identities: true });
    const checkpoints = [];
    while (machine.outcome === undefined) {
      const { weak } = new Inspector(machine, 'a.gcs');
      for (const { name, entryCount } of weak.phases())
        expect(weak.entries(name as never, 0, 9).length).toBe(entryCount);
      if (machine.isAtRest && (machine.weak.ledger.phase || !machine.weak.queue.isIdle))
        checkpoints.push(machine.checkpoint());
      machine.runSlice();
    }
    const end = digest(run(EVERYTHING, atomic).machine);
    expect(digest(machine)).toBe(end);
    expect(checkpoints.length).toBeGreaterThan(2);
    for (const checkpoint of checkpoints) {
      machine.restore(checkpoint);
      machine.run();
      expect(digest(machine)).toBe(end);
    }
  });

  it.each([
    ['weakHandle("jni", o);', 'Held by a weak handle', ['jni handle 1']],
    ['addFinalizer(close, o); weakref w = weakRef(o);', 'Finalizer-reachable', ['finalizer 1']],
    ['ephemeron e = ephemeron(alloc(0, 0), o);', 'Held by an ephemeron', ['e in main()', '.value']],
    ['object key = alloc(0, 0); ephemeron e = ephemeron(key, o);', undefined, ['e in main()', '.value']],
  ])('explains what %s holds', (keep, title, vias) => {
    const text = `void close(object o) {} void main() { object o = alloc(0, 0); print(o); ${keep} o = null; }`;
    const { machine, output } = run(text, options, { identities: true });
    const { reachable, difference, path } = new Inspector(machine, 'a.gcs').liveness(Number(output[0]));
    expect([reachable, difference?.title, path.map(({ via }) => via)]).toEqual([title === undefined, title, vias]);
  });
});
