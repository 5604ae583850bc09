import { describe, expect, it } from 'vitest';
import { Store } from '../../core/heap/store';
import { runToEnd } from '../../core/machine/steps';
import { CLAIM_BLOCKS, CLAIM_PHASE, Claims } from '../../core/weak/claims';
import { workerCount } from '../../core/weak/gang';
import { boot, COLLECTOR_NAMES, run } from '../run';

const phasesWith = (options: object) => boot('void main() {}', options).machine.weak.processorPhases;

describe('WeakProcessorPhases', () => {
  it.each([
    [true, true, ['jvmti', 'jfr', 'jni', 'vm'], 2, 4],
    [true, false, ['jvmti', 'jni', 'vm'], 1, 3],
    [false, true, ['jfr', 'jni', 'vm'], 1, 3],
    [false, false, ['jni', 'vm'], 0, 2],
  ] as const)('with jvmti %s and jfr %s', (jvmti, jfr, order, serial, count) => {
    const phases = phasesWith({ jvmti, jfr });
    expect(phases).toMatchObject({
      serialPhaseCount: serial,
      oopStoragePhaseStart: serial,
      oopStoragePhaseCount: 2,
      phaseCount: count,
      oopStoragePhases: ['jni', 'vm'],
    });
    order.forEach((name, index) => {
      expect([phases.phase(index), phases.index(name)]).toEqual([name, index]);
      expect([phases.isSerial(name), phases.isOopStorage(name)]).toEqual([index < serial, index >= serial]);
      if (index < serial) expect([phases.serialIndex(name), phases.processor(name).phase]).toEqual([index, name]);
      else expect([phases.oopStorageIndex(name), phases.oopStorage(name).phase]).toEqual([index - serial, name]);
      expect(phases.description(name)).toBe(`${name.toUpperCase()} weak processing`);
    });
    expect(() => phases.phase(count)).toThrow(RangeError);

    const script = 'void main() { weakhandle h = weakHandle("vm", alloc(0, 0)); gc(); print(getHandleReferent(h)); }';
    expect(run(script, { jvmti, jfr, verify: true })).toMatchObject({ status: 0, output: ['null'] });
  });

  it('refuses a phase of the wrong kind', () => {
    const phases = phasesWith({});
    for (const operation of ['serialIndex', 'processor']) expect(() => phases[operation]('jni')).toThrow(RangeError);
    for (const operation of ['oopStorageIndex', 'oopStorage'])
      expect(() => phases[operation]('jfr')).toThrow(RangeError);
  });
});

it('takes a worker for each thousand entries, up to the limit', () => {
  expect([0, 999, 1000, 2500, 9000].map((entries) => workerCount(4, entries, 1000))).toEqual([1, 1, 2, 3, 4]);
  expect(workerCount(4, 0, 0)).toBe(4);
  const text = `void main() { int i = 0;
    while (i < 1250) { weakHandle("jni", null); weakHandle("vm", null); tag(alloc(0, 0)); i = i + 1; } gc(); }`;
  expect(run(text, { gcThreads: 4 }).machine.weak.gang.task.workers).toBe(3);
});

it('has no workers for a script that makes no handle', () => {
  const { machine } = boot('void main() { weakRef(null); }', { collector: 'marksweep', gcThreads: 4 });
  expect(machine.scheduler.threads.map(({ id }) => machine.threadName(id))).toEqual(['main', 'collector']);
});

describe('claiming blocks', () => {
  it('takes ever smaller segments', () => {
    const claims = new Claims(new Store(), 0, 1);
    const segments = Array.from({ length: 9 }, () => runToEnd(claims.claimSegment(0, 25, 4))?.start);
    expect(segments).toEqual([0, 7, 12, 16, 19, 21, 23, 24, undefined]);
    expect(runToEnd(new Claims(new Store(), 0, 1).claimSegment(0, 100, 2))).toEqual({ start: 0, end: 10 });
  });

  it('overshoots when two workers load before either adds', () => {
    const claims = new Claims(new Store(), 0, 1);
    const rivals = [claims.claimSegment(0, 3, 2), claims.claimSegment(0, 3, 2)];
    for (const rival of [...rivals, ...rivals]) rival.next();
    expect(rivals.map(runToEnd)).toEqual([
      { start: 0, end: 2 },
      { start: 2, end: 3 },
    ]);
    expect(claims.nextBlock[0]).toBe(4);
  });
});

describe('an OopStorage', () => {
  it('counts the dead and the skipped, and keeps cleared entries allocated', () => {
    const text = `void main() { object live = alloc(0, 0);
      weakHandle("jni", live); weakHandle("jni", alloc(0, 0)); weakHandle("jni", null);
      weakHandle("jni", live); weakHandle("jni", alloc(0, 0));
      gc(); print(""); gc(); print(""); }`;
    const passes: unknown[] = [];
    const print = () => {
      const { ledger, tables } = machine.weak;
      passes.push({ ...ledger.countsOf('jni'), held: tables.jni.entries().map(({ object }) => object !== 0) });
    };
    const { machine } = boot(text, { collector: 'marksweep' }, {}, { print });
    machine.run();
    const held = [true, false, false, true, false];
    expect(passes).toMatchObject([
      { visited: 5, kept: 2, cleared: 2, skipped: 1, held },
      { visited: 5, kept: 2, cleared: 0, skipped: 3, held },
    ]);
  });

  it.each([
    [64, '', 1],
    [65, '', 2],
    [64, 'releaseHandle(first); weakHandle("vm", null);', 1],
  ])('needs, for %i handles and then %j, %i blocks', (count, more, blocks) => {
    const text = `void main() { weakhandle first = weakHandle("vm", null); int i = 1;
      while (i < ${count}) { weakHandle("vm", null); i = i + 1; } ${more} }`;
    expect(run(text).machine.weak.tables.vm.blockCount).toBe(blocks);
  });
});

it.each(COLLECTOR_NAMES)('on %s, racing workers visit every entry once', (collector) => {
  const text = `void main() { object live = alloc(0, 0); int i = 0;
    while (i < 150) { weakHandle("jni", live); weakHandle("jni", alloc(0, 0)); i = i + 1; }
    tag(live); tag(alloc(0, 0)); sample(live); gc(); }`;
  const raced = new Set<unknown>();
  for (let seed = 1; seed <= 12; seed++) {
    const options = {
      collector,
      seed,
      heap: '2M',
      grain: 'atomic',
      gcThreads: 4,
      referencesPerThread: 0,
      verify: true,
    };
    const { machine } = boot(text, options);
    while (machine.outcome === undefined) {
      machine.runSlice();
      // Two workers have both read the same word, and both are about to change it.
      const steps = machine.scheduler.gcThreads.flatMap(({ nextStep }) => nextStep ?? []);
      for (const step of [CLAIM_PHASE.swap, CLAIM_BLOCKS.add]) {
        const locations = steps.filter((next) => next.step === step).map(({ location }) => location);
        if (new Set(locations).size < locations.length) raced.add(step);
      }
    }
    const { ledger } = machine.weak;
    expect(machine.outcome.failure).toBeUndefined();
    expect((['jvmti', 'jfr', 'jni'] as const).map((phase) => ledger.countsOf(phase))).toMatchObject([
      { visited: 2, cleared: 1 },
      { visited: 1, cleared: 0 },
      { visited: 300, cleared: 150, skipped: 0 },
    ]);
  }
  expect([raced.has(CLAIM_PHASE.swap), raced.has(CLAIM_BLOCKS.add)]).toEqual([true, true]);
});

it('settles a chain of ephemerons in work that grows with its length', () => {
  const ticksFor = (length: number) => {
    const text = `void main() { object table = alloc(${length}, 0); object key = alloc(0, 0); int i = 0;
      while (i < ${length}) {
        object link = alloc(1, 0); link.object[0] = key; key = alloc(0, 0);
        table.object[i] = asObject(ephemeron(key, link)); link = null; i = i + 1;
      }
      gc(); }`;
    const { machine } = run(text, { collector: 'marksweep' });
    expect(machine.weak.ledger.countsOf('ephemerons').kept).toBe(length);
    return machine.clock.now;
  };
  expect(ticksFor(4000)).toBeLessThan(5 * ticksFor(1000));
});
