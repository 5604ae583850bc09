import type { Liveness } from '../../protocol/heap';
import type { Explanation } from '../collectors/view';
import { EdgeKind } from '../graph/object-graph';
import { hex } from '../heap/address';
import type { Machine } from '../machine/machine';
import type { ObjectInfo } from './object-info';
import type { Path } from './origins';

/** Says in plain words why the collector's verdict, true reachability and the cell's contents do not all agree. */
export function explainDifference(
  machine: Machine,
  object: ObjectInfo | undefined,
  verdict: Explanation,
  path: Path | undefined,
): Liveness['difference'] {
  if (object !== undefined && object.current !== object.address) {
    const text = `The object lives on at ${hex(object.current)}. This cell stays only to tell that to whoever still holds its address, and is freed once no slot does.`;
    return { title: 'Stale copy', text };
  }
  if (path?.strength === EdgeKind.Strong) {
    if (verdict.live && path.root?.isQueued) {
      const text =
        'The finalizer queue leads here. The object can die once the finalizer has run, unless that stores it.';
      return { title: 'Waiting for a finalizer', text };
    }
    if (verdict.live) return undefined;
    if (
      machine.cycles.isRunning &&
      !machine.weak.ledger.hasReached('softrefs') &&
      kindsOn(machine, path).includes('ephemeron')
    ) {
      const text = "An ephemeron's value leads here, and its key is reachable. The collector has yet to follow it.";
      return { title: 'Waiting for the ephemerons', text };
    }
    if (verdict.provisional) {
      return { title: 'In flux', text: 'The object is reachable. The verdict was read in the middle of an update.' };
    }
    const text = 'A root leads to this object, yet the collector calls it dead. That is a fault in the collector.';
    return { title: 'Reachable, but called dead', text };
  }
  if (object === undefined) return undefined;

  if (path?.strength === EdgeKind.Finalizer) {
    const text = `No root leads here, but the object of ${path.origin} does. A collection that finds that object dead keeps it, with all that it reaches, so that the finalizer can run.`;
    return { title: 'Finalizer-reachable', text };
  }

  const ambiguous = path?.strength === EdgeKind.Ambiguous;
  const word = ambiguous ? `${path.origin} holds ${hex(path.root!.word)}` : '';
  if (!verdict.live) {
    const title = object.isDestroyed ? 'Destroyed, not yet reused' : 'Not yet swept';
    const state = object.isDestroyed
      ? 'Its destructor has run.'
      : 'The object is dead, but its bytes are still in place.';
    const revival = ambiguous ? `The word ${word}, but no word can bring a dead cell back.` : undefined;
    return { title, text: sentences(state, verdict.ifUnswept, revival) };
  }
  if (ambiguous && machine.definition.conservative) {
    const text = `No true root leads here, but ${word}. The collector cannot tell that word from a pointer, so it keeps the cell that the word points into, and all that the cell leads to.`;
    return { title: 'Conservative root', text };
  }
  if (path?.strength === EdgeKind.Weak) {
    if (path.root === undefined) {
      const text = `No root leads here, but ${path.origin} does. It is cleared when a collection finds its object dead.`;
      return { title: 'Held by a weak handle', text: sentences(text, verdict.ifGarbage) };
    }
    const kinds = kindsOn(machine, path);
    if (kinds.includes('ephemeron')) {
      const text =
        'An ephemeron leads here, but no root leads to its key. Both of its slots are cleared when a collection finds the key dead.';
      return { title: 'Held by an ephemeron', text: sentences(text, verdict.ifGarbage) };
    }
    if (kinds.every((kind) => kind === undefined || kind === 'softref')) {
      const text = 'Only a soft reference leads here. Collections keep it until memory runs short or gc() is called.';
      return { title: 'Softly reachable', text };
    }
    const text =
      'Only a weak or phantom reference leads here, which is cleared when a collection finds the object dead.';
    return { title: 'Weakly reachable', text: sentences(text, verdict.ifGarbage) };
  }
  const ignored = ambiguous ? `The word ${word}, but this collector looks only at true roots.` : undefined;
  const text = 'No root leads to this object, but the collector has not found that out.';
  return { title: 'Floating garbage', text: sentences(text, verdict.ifGarbage, ignored) };
}

/** The kinds of reference object that the path goes through, and undefined if it goes through any other object. */
function kindsOn({ weak, objects }: Machine, path: Path): ObjectInfo['referenceKind'][] {
  const kinds = new Set<ObjectInfo['referenceKind']>();
  for (const object of path.objects.subarray(0, -1)) kinds.add(weak.kindOf(objects.shapeOf(object)));
  return [...kinds];
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter((part) => part !== undefined).join(' ');
}
