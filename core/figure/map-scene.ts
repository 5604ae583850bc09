// What the block map shows at one stop, as rows of memory. It is plain data, and outlives the stop.
import type { CellCounts } from '../../protocol/heap';
import type { BlockView, HeapView } from '../collectors/view';
import { type Address, KB, NULL, WORD_BYTES } from '../heap/address';
import { CellStates } from '../inspect/cell-states';
import { finish } from '../work';
import { cellContaining } from '../inspect/cells';
import type { Machine } from '../machine/machine';
import { type Look, lookOf } from './colours';

export const ROW_BYTES = 32 * WORD_BYTES;
export const MAX_ROWS = 12;
/** Of a block up to this size, even the rows with no object are drawn. */
const SMALL_BLOCK_BYTES = KB / 2;

export interface MapCell extends Look {
  readonly address: Address;
  readonly bytes: number;
  /** 0 if it holds no object. */
  readonly id: number;
  /** For a stale copy, where the object is now. */
  readonly successor: Address;
}

export interface MapRow {
  readonly blocks: { readonly address: Address; readonly bytes: number; readonly label: string }[];
  readonly spaces: string[];
  readonly cells: MapCell[];
}

export interface MapScene {
  /** By address. */
  readonly rows: ReadonlyMap<Address, MapRow>;
  readonly rowsLeftOut: number;
  /** Of the whole heap. */
  readonly counts: CellCounts;
  /** The cell that the stop is about. */
  readonly subject: Address;
}

/** The rows in which an object starts. Of too many, it takes a page of them that has the subject. */
export function readMap(machine: Machine, subject: Address): MapScene {
  const view = machine.collector.view();
  const blocks = view
    .spaces()
    .flatMap(({ name, blocks }) => blocks.map((address) => ({ space: name, block: view.blockContaining(address)! })))
    .sort((a, b) => a.block.address - b.block.address);
  const all = [...new Set(blocks.flatMap(({ block }) => rowsOf(machine, block)))];
  const position = Math.max(0, all.indexOf(rowOf(subject)));
  const first = position - (position % MAX_ROWS);
  const rows = all.slice(first, first + MAX_ROWS).map((row): [Address, MapRow] => {
    const here = blocks.filter(({ block }) => block.address < row + ROW_BYTES && block.address + block.bytes > row);
    return [
      row,
      {
        blocks: here.map(({ block: { address, bytes, label } }) => ({ address, bytes, label })),
        spaces: [...new Set(here.map(({ space }) => space))],
        cells: cellsIn(machine, view, row),
      },
    ];
  });
  return {
    rows: new Map(rows),
    rowsLeftOut: all.length - rows.length,
    counts: finish(new CellStates(view).count()),
    subject,
  };
}

function rowOf(address: Address): Address {
  return address - (address % ROW_BYTES);
}

function rowsOf({ identities }: Machine, { address, bytes }: BlockView): Address[] {
  const rows: Address[] = [];
  const end = address + bytes;
  for (let row = rowOf(address); row < end; row += ROW_BYTES) {
    const hasObject = identities!.firstIn(Math.max(row, address), Math.min(row + ROW_BYTES, end)) !== NULL;
    if (hasObject || bytes <= SMALL_BLOCK_BYTES) rows.push(row);
  }
  return rows;
}

function cellsIn(machine: Machine, view: HeapView, row: Address): MapCell[] {
  const { identities } = machine;
  const cells: MapCell[] = [];
  for (let at = row; at < row + ROW_BYTES;) {
    const cell = cellContaining(view, at);
    at = cell === undefined ? at + WORD_BYTES : cell.address + cell.bytes;
    if (cell === undefined) continue;
    const { address, bytes, block, index } = cell;
    const successor = identities!.isStale(address) ? identities!.current(address) : NULL;
    const look = lookOf(machine, address, block.cellState(index));
    cells.push({ address, bytes, ...look, id: identities!.idAt(address), successor });
  }
  return cells;
}
