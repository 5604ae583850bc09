import { type Address, type Meter, protocol, type SideTableSpec, WORD_BYTES } from '../../../api';
import { Barrier, type SlotVisitor } from './barrier';

const CARD = protocol('card barrier', undefined, {
  dirty: ['store', "after any store, make the slot's card dirty"],
});

/** Dirties the card of every slot that is written, young or old. The collection scans the old cards that are dirty. */
export class CardBarrier extends Barrier {
  /** Cards of 512 bytes, and smaller in a heap with small blocks. */
  static readonly table = (blockBytes: number): SideTableSpec => {
    const granule = Math.max(32, Math.min(512, blockBytes / 8));
    return { name: 'card', note: `A card of ${granule} bytes that it touches is dirty.`, bits: 8, granule };
  };

  override after(owner: Address, start: Address, end: Address): void {
    const { table: cards, host } = this;
    const isNews = host.events.watched.barrier && !this.heap.isYoung(owner) && !cards.isSet(start);
    for (let card = start - (start % cards.granule); card < end; card += cards.granule) cards.set(card);
    if (isNews) host.events.emit({ kind: 'barrier', cell: owner, step: CARD.dirty });
  }

  forEachRemembered(visit: SlotVisitor): void {
    for (const { start, end } of this.heap.oldPartsSetIn(this.table))
      for (const owner of this.heap.oldObjectsOver(start, end)) visit(owner, start, end);
  }

  /** The table is searched a word at a time. */
  report(meter: Meter): void {
    for (const { start, end } of this.heap.oldRanges())
      if (start < end) meter.scanned(Math.ceil((end - start) / this.table.granule / WORD_BYTES));
    meter.remembered(this.heap.oldPartsSetIn(this.table).length, 'cards');
  }

  forget(): void {
    this.table.clear(this.heap.nursery.start, this.heap.nursery.cursor);
    for (const { start, end } of this.heap.oldRanges()) this.table.clear(start, end);
  }
}
