import { type Address, type CollectorInvariant, Copier, hex } from '../../api';
import type { Immix } from './immix';
import { PHASES } from './phases';

export const INVARIANTS: readonly CollectorInvariant<Immix>[] = [
  ...Copier.invariants,
  {
    name: 'lines-marked',
    statement: 'every line that a survivor touches is marked',
    at: [PHASES.release],
    check({ space: { lines }, large, copier }, heap) {
      const unmarkedLine = (object: Address): Address | undefined => {
        const end = large.contains(object) ? 0 : object + copier.bytesInPlace(object);
        for (let line = lines.lineOf(object); line < end; line += lines.bytes) if (!lines.isMarked(line)) return line;
        return undefined;
      };
      const object = heap.findObject((each) => unmarkedLine(each) !== undefined);
      if (object === undefined) return undefined;
      return {
        detail: `${heap.name(object)} touches the line at ${hex(unmarkedLine(object)!)}, which is about to be reused`,
        objects: [object],
        clues: [
          { kind: 'mark', object },
          { kind: 'forward', object },
        ],
      };
    },
  },
  {
    name: 'pinned-stays',
    statement: 'a pinned object does not move',
    at: [PHASES.release],
    check({ space: { pins, blocks, geometry }, copier }, heap) {
      const pinnedIn = (block: Address): Address[] => pins.counts.within(block, block + geometry.blockBytes);
      const pinned = pins.isInUse ? blocks.allRuns().flatMap(pinnedIn) : [];
      const old = pinned.find((object) => copier.current(object) !== object);
      if (old === undefined) return undefined;
      const object = copier.current(old);
      return {
        detail: `${heap.name(object)} was pinned at ${hex(old)}`,
        objects: [object],
        clues: [{ kind: 'forward', object }],
      };
    },
  },
  {
    name: 'claims-released',
    statement: 'an object that stays in place ends with the forwarding bits 00',
    at: [PHASES.release],
    check({ copier }, heap) {
      const object = heap.findObject((each) => copier.word.isForwardedOrBeingForwarded(each));
      if (object === undefined) return undefined;
      return {
        detail: `${heap.name(object)} is still claimed, and the next collection would wait for it for ever`,
        objects: [object],
        clues: [copier.word.changeOfBits(object)],
      };
    },
  },
];
