// What "Break When…" offers for a cell or a block.
import { type Address, hex, WORD_BYTES } from '../../../../core/heap/address';
import type { BreakChoice } from '../../../../protocol/things';
import { RequestError } from '../../arguments';
import { MAX_WATCHED_BYTES } from '../breakpoints/things/addresses';
import { nameFor, type ThingName } from '../breakpoints/things/names';
import { movesObjects } from '../breakpoints/things/objects';
import type { Stop } from '../stop';

/** The fields of a larger object are reached from the Variables view. */
const MAX_FIELDS = 6;

export function breakChoices({ machine, path, inspector }: Stop, blockAt: Address, cellAt?: Address): BreakChoice[] {
  const choices: BreakChoice[] = [];
  const about = (thing: string) => (kind: ThingName, target: string, verb: string, note: string) =>
    choices.push({ name: nameFor(machine, path, kind, target), thing, label: `${thing}${verb}`, note });
  const moves = movesObjects(machine);
  const cell = cellAt === undefined ? undefined : inspector.cellAt(cellAt);
  const object = cell && inspector.objectAt(cell.address);

  if (object) {
    const [offer, id] = [about(object.label), `#${object.id}`];
    if (moves) offer('moved', id, ' is moved', 'copied, or slid by a compaction');
    offer('marked', id, ' is marked', moves ? 'a copying trace may move it instead' : 'in any collection');
    offer('unreachable', id, ' is made unreachable', 'the last strong path to it is cut');
    offer('freed', id, ' is freed', 'the collector takes its memory back');
    if (object.referenceCount + object.intCount > 0) offer('written', id, ' is written', 'by the script, in any field');
    const fields = [...(object.type?.references ?? []), ...(object.type?.ints ?? [])];
    if (fields.length > 1 && fields.length <= MAX_FIELDS)
      for (const field of fields) offer('written', `${id}.${field}`, `.${field} is written`, 'by the script');
  }
  if (cell) {
    const [offer, start] = [about(`Cell ${hex(cell.address)}`), hex(cell.address)];
    const bytes = Math.min(cell.bytes, MAX_WATCHED_BYTES);
    offer('changed', start, ' changes in its first word', 'by the script, a barrier or the collector');
    const extent = bytes < cell.bytes ? `its first ${bytes} bytes` : `any of its ${bytes} bytes`;
    if (bytes > WORD_BYTES) offer('changed', `${start}+${bytes}`, ` changes in ${extent}`, 'likewise');
  }
  const block = cell?.block ?? inspector.view.blockContaining(blockAt);
  if (block === undefined) throw new RequestError(`There is no block at ${hex(blockAt)}.`);
  const [offer, start] = [about(`Block ${hex(block.address)}`), hex(block.address)];
  offer('swept', start, ' is swept', moves ? 'a block that is evacuated is emptied instead' : 'just before each sweep');
  offer('emptied', start, ' is emptied', 'the last object or stale copy in it is given up');
  return choices;
}
