import { ObjectInfo } from '../../core/inspect/object-info';
import type { Machine } from '../../core/machine/machine';

/** The strongly reachable objects, by the plainest method: a full trace, repeated until no ephemeron adds anything. */
export function reachableIds(machine: Machine, without = 0): Set<number> {
  const ids = new Set<number>();
  const ephemerons: ObjectInfo[] = [];
  const idAt = (address: number): number => machine.identities!.idAt(address);
  for (const stack = machine.roots().map(({ object }) => object); stack.length > 0;) {
    const address = stack.pop()!;
    if (idAt(address) !== 0 && idAt(address) !== without && !ids.has(idAt(address))) {
      const object = ObjectInfo.at(machine, address)!;
      ids.add(object.id);
      if (object.referenceKind === 'ephemeron') ephemerons.push(object);
      if (object.referenceKind === undefined)
        for (let slot = 0; slot < object.referenceCount; slot++) stack.push(object.reference(slot).value);
    }
    if (stack.length > 0) continue;
    for (const ephemeron of ephemerons) {
      const [key, value] = [ephemeron.reference(0).value, ephemeron.reference(1).value];
      if (ids.has(idAt(key)) && ![0, without].includes(idAt(value)) && !ids.has(idAt(value))) stack.push(value);
    }
  }
  return ids;
}
