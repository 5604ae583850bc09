// Compiled code has its own form of the verifier's checks. It must find what the interpreter does, at the same place.
import { describe, expect, it } from 'vitest';
import { boot, COLLECTOR_NAMES } from '../run';
import { replaceProtocol } from './sabotage';

const script = (access: string) => `
  void touch(object a, object b) { ${access} }
  void main() {
    object a = alloc(2, 2); object b = alloc(2, 2);
    a.object[1] = b; a.int[1] = 7;
    print(addressOf(a), " ", addressOf(b));
    touch(a, b);
    print("unseen");
  }`;

const flip = (offsetOf, bits) => (machine, object) =>
  (machine.memory.i32[offsetOf(machine.objects, object) >> 2] ^= bits);
const reference = (objects, object) => objects.referenceSlot(object, 1);
const int = (objects, object) => objects.intSlot(object, 1);

/** To another shape that has the slots, so that only the verifier can tell. */
function reshape({ objects, shapes, memory }, object) {
  const other = shapes.intern(shapes.type(objects.shapeOf(object)), 2, 3);
  objects.model.initializeHeader(memory, object, other);
}

/** Only one word of the two objects is shared. */
function allocateOver({ collector, objects }, _a, b) {
  collector.tryAllocate = () => b + objects.bytesOf(b) - 8;
}

const CASES = [
  ['a changed int', 'int n = a.int[1];', flip(int, 8)],
  ['a changed reference', 'b = a.object[1];', flip(reference, 32)],
  ['a changed poison bit', 'b = a.object[1];', flip(reference, 1)],
  ['a changed shape, at an int load', 'int n = a.int[1];', reshape],
  ['a changed shape, at an int store', 'a.int[0] = 1;', reshape],
  ['a changed shape, at a reference load', 'b = a.object[1];', reshape],
  ['a changed shape, at a reference store', 'a.object[0] = null;', reshape],
  ['a changed shape of what is stored', 'b.object[0] = a;', reshape],
  ['an allocation over an object', 'b = alloc(2, 2);', allocateOver],
] as const;

function failureOf(collector, tier, access, damage, sabotage = () => {}) {
  const print = (line) => {
    expect(line).not.toBe('unseen');
    damage(machine, ...line.split(' ').map(Number));
  };
  const { machine } = boot(script(access), { collector, verify: true }, { tier }, { print });
  sabotage(machine);
  return machine.run().failure;
}

describe.each(COLLECTOR_NAMES)('on %s, compiled code finds', (collector) => {
  it.each(CASES)('%s', (_, access, damage) => {
    const failure = failureOf(collector, 'compiled', access, damage);
    expect(failure).toMatchObject({ kind: 'violation', span: { line: 2 } });
    expect(failure).toEqual(failureOf(collector, 'interpreted', access, damage));
  });

  it('a barrier that gives the wrong object', () => {
    const sabotage = (machine) => replaceProtocol(machine.collector, 'readReference', (owner) => owner);
    const [compiled, interpreted] = ['compiled', 'interpreted'].map((tier) =>
      failureOf(collector, tier, 'b = a.object[1];', () => {}, sabotage),
    );
    expect(compiled).toMatchObject({ kind: 'violation', span: { line: 2 } });
    expect(compiled).toEqual(interpreted);
  });
});
