// The usual case of the verifier's checks on an access, written out. Whatever is amiss goes to the verifier's own code,
// so that a finding has one source.
import { POISON_BIT } from '../../heap/poison';
import { ADDRESS, SHAPE, SLOTS } from '../../verify/shadow-layout';
import type { Machine } from '../machine';

/** What the helpers see, besides the rest of the runtime. */
export function verifiedRuntime({ verifier }: Machine): object {
  return { verifier, graph: verifier?.graph, arena: verifier?.graph.arena, covering: verifier?.graph.covering };
}

/** Where the arena holds an object's slot, of which the reference slots come first. */
export function inShadow(shadow: string, index: string): string {
  return `arena.items[(${shadow} + ${SLOTS} + ${index}) | 0]`;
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
