// A scene in words, for screen readers and a figure's caption.
import { plural } from '../../protocol/format';
import { formatBytes } from '../heap/address';
import { stateName } from './marks';
import type { Scene, SceneObject } from './scene';

export function describeExtent({ objects, leftOut, centre }: Scene): string {
  const total = plural(objects.length + leftOut.objects, 'object');
  const shown = leftOut.objects === 0 ? `${total}.` : `${objects.length} of ${total}, around ${centre ?? 'the roots'}.`;
  const missing = (['object', 'root', 'pointer'] as const)
    .filter((noun) => leftOut[`${noun}s`] > 0)
    .map((noun) => `${plural(leftOut[`${noun}s`], noun)}${noun === 'pointer' ? ' between those drawn' : ''}`);
  return missing.length === 0 ? shown : `${shown} Left out: ${missing.join(', ')}.`;
}

/** Such as `next points to #4 Node.` */
export function describePointers({ pointers, objects }: Scene, holder: string): string[] {
  return pointers
    .filter(({ from }) => from === holder)
    .map(({ to, kind, label, isStale }) => {
      const how = { strong: '', weak: ' weakly', ambiguous: ' ambiguously' }[kind];
      const target = objects.find(({ key }) => key === to)!.label;
      return `${label || 'It'} points${how} to ${isStale ? 'the stale copy of ' : ''}${target}.`;
    });
}

export function describeObject(scene: Scene, object: SceneObject, change: string | undefined): string {
  const { label, bytes, cell, isBeingScanned, hidden } = object;
  const condition = [stateName(object), isBeingScanned && 'being scanned', change].filter(Boolean).join(', ');
  return [
    `${label}, ${formatBytes(bytes)} at ${cell}: ${condition}.`,
    ...describePointers(scene, object.key),
    ...(hidden.in > 0 ? [`Not drawn: ${plural(hidden.in, 'pointer')} to it.`] : []),
    ...(hidden.out > 0 ? [`Not drawn: ${plural(hidden.out, 'pointer')} from it.`] : []),
  ].join(' ');
}
