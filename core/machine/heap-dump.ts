import { NULL } from '../heap/address';
import type { Machine } from './machine';
import { formatReference } from './printing';
import { describeRoot } from './roots';

const MAX_OBJECTS = 1000;
const MAX_SLOTS = 16;

/** The lines that `heapDump()` logs: the roots, then the objects that they lead to, nearest first. */
export function describeReachable(machine: Machine): string[] {
  const { memory, objects, shapes } = machine;
  const roots = machine.roots().filter(({ object }) => object !== NULL);
  const lines = roots
    .slice(0, MAX_OBJECTS)
    .map((root) => `${describeRoot(machine.program, root)} = ${formatReference(root.word)}`);

  const reached = new Set(roots.map(({ object }) => object));
  let shown = 0;
  for (const object of reached) {
    if (shown++ === MAX_OBJECTS) return [...lines, `only the first ${MAX_OBJECTS} objects are shown`];
    const shape = objects.shapeOf(object);
    const targets = Array.from({ length: shapes.references(shape) }, (_, index) =>
      memory.loadReference(objects.referenceSlot(object, index)),
    );
    for (const target of targets) if (target !== NULL) reached.add(target);
    const slots = targets.slice(0, MAX_SLOTS).map(formatReference);
    if (targets.length > MAX_SLOTS) slots.push('…');
    lines.push(`${formatReference(object)}: ${shapes.bytes(shape)} bytes, references [${slots.join(', ')}]`);
  }
  return lines;
}
