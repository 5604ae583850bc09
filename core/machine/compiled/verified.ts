// The usual case of the verifier's checks on an access or an allocation, written out. Whatever is amiss goes to the verifier's own code,
// so that a finding has one source.
import { WORD_BYTES } from '../../heap/address';
import { POISON_BIT } from '../../heap/poison';
import type { Shapes } from '../../heap/shapes';
import { ADDRESS, intsFor, SHAPE, SLOTS } from '../../verify/shadow-layout';
import type { Machine } from '../machine';

/** What the helpers see, besides the rest of the runtime. */
export function verifiedRuntime({ verifier }: Machine): object {
  return { verifier, graph: verifier?.graph, arena: verifier?.graph.arena, covering: verifier?.graph.covering };
}

/** Where the arena holds an object's slot, of which the reference slots come first. */
export function inShadow(shadow: string, index: string): string {
  return `arena.items[(${shadow} + ${SLOTS} + ${index}) | 0]`;
}

/** Tells the verifier of the latest `object`. */
export function claimAllocation(shape: number | string): string {
  return `verifier.claims.allocating(object, ${shape}, counts.allocations);`;
}

/** The same, with the new shadow of a small shape written out. */
export function claimSmallAllocation(shapes: Shapes, shape: number): string {
  if (shapes.bytes(shape) % WORD_BYTES !== 0) return claimAllocation(shape);
  const words = Array.from(
    { length: shapes.bytes(shape) / WORD_BYTES },
    (_, index) => `covering[(word + ${index}) | 0]`,
  );
  const ints = Array<number | string>(intsFor(shapes, shape)).fill(0);
  ints[ADDRESS] = 'object';
  ints[SHAPE] = shape;
  return `const word = object >> 3, shadow = arena.length, items = arena.items, end = (shadow + ${ints.length}) | 0;
    if ((${words.join(' | ')}) === 0 && end <= items.length && verifier.claims.isAllocationRoutine) {
      ${ints.map((value, index) => `items[(shadow + ${index}) | 0] = ${value};`).join(' ')}
      ${words.join(' = ')} = shadow;
      arena.length = end;
    } else ${claimAllocation(shape)}`;
}

/** `shadowOf` gives 0 if the script may not use the object. A barrier may prune, so shadows are found anew after it. */
export function verifiedHelpers({ objects: { model }, memory }: Machine): string {
  const slot = `const slot = (owner + ${model.headerBytes} + (index << 3)) | 0;`;
  return `
  function shadowOf(object) {
    const shadow = covering[object >> 3] | 0, items = arena.items;
    return items[shadow + ${ADDRESS}] === object &&
      items[(shadow + ${SHAPE}) | 0] === heap[(object + ${model.shapeOffset}) >> 2] >>> ${model.shapeShift ?? 0} ? shadow : 0;
  }
  function readVerified(owner, index) {
    ${slot}
    try {
      if (shadowOf(owner) === 0 || (heap[slot >> 2] & ${POISON_BIT}) !== ${memory.poisons ? POISON_BIT : 0})
        return loadReference(owner, index);
      const target = readBarrier(owner, slot), shadow = shadowOf(owner);
      if (shadow === 0 || arena.items[${inShadow('shadow', 'index')} + ${ADDRESS}] !== target)
        verifier.loaded(owner, slot, target);
      return target;
    } catch (error) { hold(error); return -1; }
  }
  function writeVerified(owner, index, target) {
    ${slot}
    try {
      if (shadowOf(owner) === 0) verifier.using(owner);
      writeBarrier(owner, slot, target);
      const shadow = shadowOf(owner), stored = target === 0 ? 0 : shadowOf(target);
      if (shadow === 0 || (stored === 0 && target !== 0)) verifier.stored(owner, slot, target);
      else graph.setTarget(shadow, index, stored);
      return true;
    } catch (error) { hold(error); return false; }
  }`;
}
