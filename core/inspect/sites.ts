// What has become of the objects that each allocation site made.
import { formatCount } from '../../protocol/format';
import { CELL_STATES, type CellState } from '../../protocol/heap';
import { type Site, SITE_LINE_LENGTH, type Tally } from '../../protocol/sites';
import type { BlockView } from '../collectors/view';
import { type Address, formatBytes } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { ALLOCATING_BUILTINS, BUILTINS } from '../language/builtins';
import { NO_TYPE, type Program } from '../language/bytecode';
import { normalize } from '../language/source-text';
import { CELLS_PER_YIELD } from './cell-states';
import type { Inspector } from './inspector';
import type { Work } from '../work';

/** A view gives a cell one of these exactly when the collector's verdict on it is not "live". */
const NOT_LIVE: readonly CellState[] = ['free', 'dead', 'zapped'];
const IS_LIVE = CELL_STATES.map((state) => !NOT_LIVE.includes(state));

/** Visits every cell of the heap once. */
export function* describeSites(inspector: Inspector, path: string, text: string): Work<Site[]> {
  const { program, allocation, collector } = inspector.machine;
  const { live, liveBytes, unswept } = yield* takeCensus(inspector);
  const types = typeNames(program);
  const lines = normalize(text).split('\n');
  const sites = program.sites.map(({ span: { line, column } }, site): Site => {
    const { count, bytes } = allocation.sites!.allocated(site);
    const tallies = {
      live: { count: live[site], bytes: liveBytes[site] },
      dead: { count: count - live[site], bytes: bytes - liveBytes[site] },
      moved: collector.headerWords && allocation.sites!.moved(site),
    };
    const place = { path, line, column };
    return {
      id: `${site}`,
      line: lines[line - 1].slice(0, SITE_LINE_LENGTH),
      place,
      type: types[site],
      ...tallies,
      unswept: unswept[site],
      summary: summarize(tallies),
    };
  });
  return sites.sort((a, b) => a.place.line - b.place.line || a.place.column - b.place.column);
}

export function cellsOfSite({ machine, view }: Inspector, site: number, address: Address): string {
  const identities = machine.identities!;
  const block = view.blockContaining(address);
  if (block === undefined) return '';
  let cells = '';
  for (let index = 0; index < block.cellCount; index++) {
    const cell = block.cellAddress(index);
    cells += identities.idAt(cell) !== NO_IDENTITY && identities.siteAt(cell) === site ? '1' : '0';
  }
  return cells.includes('1') ? cells : '';
}

function* takeCensus(inspector: Inspector): Work<Record<'live' | 'liveBytes' | 'unswept', Float64Array>> {
  const { machine, view } = inspector;
  const identities = machine.identities!;
  const [live, liveBytes, unswept] = [0, 1, 2].map(() => new Float64Array(machine.program.sites.length));
  const countIn = (block: BlockView): number => {
    const states = inspector.states.of(block);
    for (let index = 0; index < states.length; index++) {
      const cell = block.cellAddress(index);
      if (identities.idAt(cell) === NO_IDENTITY || identities.isStale(cell)) continue;
      const site = identities.siteAt(cell);
      if (IS_LIVE[states[index]]) {
        live[site]++;
        liveBytes[site] += machine.allocation.bytesAllocated(site, cell);
      } else unswept[site]++;
    }
    return states.length;
  };
  const { addresses } = inspector.states;
  for (let index = 0, cells = 0; index < addresses.length; index++) {
    cells += countIn(view.blockContaining(addresses[index])!);
    if (cells < CELLS_PER_YIELD) continue;
    cells = 0;
    yield index / addresses.length;
  }
  return { live, liveBytes, unswept };
}

function summarize({ live, dead, moved }: Pick<Site, 'live' | 'dead' | 'moved'>): string {
  if (live.count + dead.count === 0) return 'nothing allocated yet';
  const words = ({ count, bytes }: Tally, what: string): string =>
    `${formatCount(count)} ${what}${count > 0 ? ` (${formatBytes(bytes)})` : ''}`;
  return [words(live, 'live'), words(dead, 'dead'), ...(moved ? [words(moved, 'moved')] : [])].join(' · ');
}

function typeNames({ sites, types, code }: Program): string[] {
  const names = sites.map(({ type }) => (type === NO_TYPE ? 'object' : types[type].name));
  for (const { builtin, imm } of code)
    if (ALLOCATING_BUILTINS.includes(builtin!)) names[imm] = BUILTINS[builtin!].result;
  return names;
}
