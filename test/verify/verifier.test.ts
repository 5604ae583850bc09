// Each case breaks a working collector in one way, and the verifier must say so.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Heap } from '../../core/collectors/jsc/heap';
import type { MarkSweep } from '../../core/collectors/marksweep/marksweep';
import { exitStatus } from '../../core/machine/failure';
import type { Machine } from '../../core/machine/machine';
import { boot, COLLECTOR_NAMES } from '../run';
import { afterTracing } from './sabotage';

const PAIR = 'object a = alloc(1, 1); a.object[0] = alloc(1, 1); a.int[0] = 7;';

function outcomeOf(body: string, collector: string, sabotage: (machine: Machine) => void, onPrint?) {
  const text = `destructible type File { int fd; } void drop() { File f = alloc(File); } void main() { ${body} }`;
  const sound = boot(text, { collector, verify: true }).machine.run();
  expect(sound.failure).toBeUndefined();
  const observer = { print: (line) => onPrint?.(machine, Number(line)) };
  const { machine } = boot(text, { collector, verify: true }, { tier: 'generators' }, observer);
  sabotage(machine);
  const outcome = machine.run();
  expect(exitStatus(outcome)).toBe(3);
  return outcome.failure!.message;
}

describe.each(COLLECTOR_NAMES)('on %s, the verifier finds', (collector) => {
  const smash = (offset: number) => (machine: Machine, object: number) =>
    (machine.memory.i32[(machine.objects.referenceSlot(object, 0) + offset) / 4] ^= 8);

  it.each([
    [0, 'reference'],
    [4, 'upper half of a reference'],
    [8, 'int'],
  ])('a changed word at +%i (%s) that is never read', (offset) => {
    expect(outcomeOf(`${PAIR} print(addressOf(a));`, collector, () => {}, smash(offset))).toMatch(/overwritten.*#1/);
  });

  it('a changed int at the load that reads it', () => {
    const body = `${PAIR} print(addressOf(a)); int seen = a.int[0]; a = null;`;
    expect(outcomeOf(body, collector, () => {}, smash(8))).toMatch(/reads 0xf and should read 0x7/);
  });

  it('a hash that changes', () => {
    let next = 0;
    const sabotage = (machine: Machine) =>
      (machine.collector.hash = function* () {
        return next++;
      });
    expect(outcomeOf(`${PAIR} hash(a); hash(a);`, collector, sabotage)).toMatch(/a hash never changes/);
  });

  it('a cell that is handed out twice', () => {
    const sabotage = (machine: Machine, object: number) => (machine.collector.tryAllocate = () => object);
    expect(outcomeOf(`${PAIR} print(addressOf(a)); a = alloc(1, 1);`, collector, () => {}, sabotage)).toMatch(
      /#3 is allocated .* over #1/,
    );
  });

  it('a reachable cell that is called dead', () => {
    const sabotage = (machine: Machine) =>
      (machine.collector.isLive = function* () {
        return false;
      });
    expect(outcomeOf(`${PAIR} isLive(a.object[0]);`, collector, sabotage)).toMatch(/called dead.*#2/);
  });

  it('children that are not traced', () => {
    const sabotage = ({ objects }: Machine) => (objects.tracedEnd = (object) => objects.referenceSlot(object, 0));
    const body = `${PAIR} gc(); sweep(); int i = 0; while (i < 2000) { object o = alloc(1, 1); i = i + 1; }`;
    expect(outcomeOf(body, collector, sabotage)).toMatch(/slot 0 of #1 .* holds #2 .* tracing has missed/);
  });

  it('a weak reference that is cleared too early, or too late', () => {
    const judge =
      (alive: (isReference: boolean) => boolean) =>
      ({ weak, objects, collector, identities }: Machine) => {
        const current = (object: number) => identities!.current(object);
        collector.tracer.isAlive = (object) => alive(weak.kindOf(objects.shapeOf(current(object))) !== undefined);
        collector.tracer.keepAlive = function* (object) {
          return current(object);
        };
      };
    const early = outcomeOf(
      `${PAIR} weakref w = weakRef(a); gc();`,
      collector,
      afterTracing(judge((isReference) => isReference)),
    );
    expect(early).toMatch(/strongly reachable object is cleared/);
    const late = outcomeOf(
      'weakref w = weakRef(alloc(9, 0)); gc(); sweep();',
      collector,
      afterTracing(judge(() => true)),
    );
    expect(late).toMatch(/no reachable object is freed/);
  });

  it('a destructor that runs twice', () => {
    const sabotage = ({ host }: Machine) => {
      const destroy = host.destroy.bind(host);
      host.destroy = (object, step) => [1, 2].forEach(() => destroy(object, step));
    };
    expect(outcomeOf('drop(); gc(); sweep();', collector, sabotage)).toMatch(/a destructor runs once/);
  });
});

it('finds a missing write barrier in jsc', () => {
  const sabotage = ({ collector }: Machine) => ((collector as Heap).barrier['slowPath'] = function* () {});
  const body = 'object old = alloc(1, 0); gc(); old.object[0] = alloc(9, 0); gcEden(); sweep();';
  expect(outcomeOf(body, 'jsc', sabotage)).toMatch(/is remembered.*#1 .* holds #2/);
});

it('would find the cargo lost in the example of concurrent marking, but for the barrier', () => {
  const text = fs.readFileSync(new URL('../../examples/05-concurrent-marking.gcs', import.meta.url), 'utf8');
  const { machine } = boot(text, { verify: true }, { tier: 'generators' });
  (machine.collector as Heap).barrier['slowPath'] = function* () {};
  expect(machine.run().failure?.message).toMatch(/no black object refers to a white one/);
});

it('finds a root that marksweep misses', () => {
  const sabotage = ({ collector }: Machine) => ((collector as MarkSweep).host.roots = () => []);
  expect(outcomeOf(`${PAIR} gc();`, 'marksweep', sabotage)).toMatch(/a in main\(\) holds #1/);
});
