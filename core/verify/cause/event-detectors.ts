// The clues to steps that raise an event.
import type { Clue } from '../../collectors/invariant';
import { type Address, hex, NULL } from '../../heap/address';
import { NO_IDENTITY } from '../../heap/identities';
import { NOTHING, watchAll } from '../../history/points';
import { ObjectInfo } from '../../inspect/object-info';
import type { GcEvent, StoreEvent } from '../../machine/events';
import type { Machine } from '../../machine/machine';
import { globalAt, isPointer } from '../../machine/roots';
import { slotContaining } from '../../query/objects';
import { type Deed, type Detector, labelAt } from './detector';

/** The clue's addresses are those of `failed`. Undefined for a clue of another kind. */
export function eventDetector(machine: Machine, clue: Clue, failed: Machine): Detector | undefined {
  if (!('object' in clue)) return undefined;
  const { object } = clue;
  const id = failed.identities!.idAt(object);
  const collection = failed.cycles.number;
  const isIt = (cell: Address | undefined): boolean =>
    cell !== undefined && (id === NO_IDENTITY ? cell === object : machine.identities!.idAt(cell) === id);
  const did = (verb: string, cell: Address, rest = ''): Deed => ({
    action: `${verb} ${labelAt(machine, cell)}${rest}`,
    cell,
  });
  const moved = (cell: Address, from: Address): Deed => did('forwarded', cell, ` from ${hex(from)} to ${hex(cell)}`);

  switch (clue.kind) {
    case 'allocate':
      return on('allocate', ({ cell }) => isIt(cell) && did('allocated', cell));
    case 'mark':
      return on('mark', ({ cell }) => isIt(cell) && did('marked', cell));
    case 'forward':
      return on('forward', ({ cell, from }) => (isIt(cell) || isIt(from)) && moved(cell, from));
    case 'destroy':
      return on('destroy', ({ cell }) => cell === object && did('ran the destructor of', cell));
    case 'free':
      // A stale copy is freed with no event. Its object left the address when it was forwarded.
      return either(
        on('free', ({ cell }) => cell === object && did('freed', cell)),
        on('forward', ({ cell, from }) => from === object && moved(cell, from)),
      );
    case 'store':
      return on('store', (store) => {
        const isThere = isIt(store.cell) && store.slot - store.cell! === clue.slot - object;
        return isThere && { action: describeStore(machine, store), cell: store.cell };
      });
    case 'unlink':
      return on('store', (store) => {
        const unlinks = machine.cycles.number === collection && isIt(store.old) && holdsReference(machine, store);
        return (
          unlinks && {
            action: `${describeStore(machine, store)}, over ${labelAt(machine, store.old)}`,
            cell: store.old,
          }
        );
      });
    default:
      return undefined;
  }
}

function on<Kind extends GcEvent['kind']>(
  kind: Kind,
  test: (event: GcEvent & { kind: Kind }) => Deed | false,
): Detector {
  return {
    watch: { ...NOTHING, events: new Set([kind]) },
    deedAt: (point) =>
      (point.kind === 'event' && point.event.kind === kind && test(point.event as GcEvent & { kind: Kind })) ||
      undefined,
  };
}

function either(a: Detector, b: Detector): Detector {
  return { watch: watchAll(a.watch, b.watch), deedAt: (point) => a.deedAt(point) ?? b.deedAt(point) };
}

function holdsReference({ objects, program }: Machine, { cell, slot }: StoreEvent): boolean {
  return cell === undefined ? isPointer(globalAt(program, slot)!.kind) : slot < objects.referencesEnd(cell);
}

function describeStore(machine: Machine, store: StoreEvent): string {
  const { cell, slot, value } = store;
  const owner = cell === undefined ? undefined : ObjectInfo.at(machine, cell)!;
  const place = owner ? `#${owner.id}.${slotContaining(owner, slot)?.name}` : globalAt(machine.program, slot)!.name;
  if (!holdsReference(machine, store)) return `stored ${value} in ${place}`;
  return `stored ${value === NULL ? 'null' : labelAt(machine, value)} in ${place}`;
}
