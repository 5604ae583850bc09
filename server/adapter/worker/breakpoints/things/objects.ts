// Breakpoints on what becomes of one object. Each knows it by its number, and so follows it across moves.
import { type Address, hex, NULL } from '../../../../../core/heap/address';
import { Locator } from '../../../../../core/history/locator';
import { type Link, ReachWatch } from '../../../../../core/history/reach-watch';
import { ObjectInfo } from '../../../../../core/inspect/object-info';
import type { Machine } from '../../../../../core/machine/machine';
import { describeRoot } from '../../../../../core/machine/roots';
import { CELL_FIELDS, type FieldName } from '../../../../../core/query/event-fields';
import { QueryError } from '../../../../../core/query/query-error';
import { reference } from '../../../../../core/query/values';
import { plainText } from '../../views/values';
import { byRunningThread, Culprit } from './culprit';
import { endsPieceOfWork, eventAt, events, everyPoint, type Happening, type ThingKind, type Watcher } from './thing';

export function readIdentity(digits: string): number {
  const id = Number(digits);
  if (id < 1 || id > 0xffffffff) throw new QueryError(`There is no #${digits}: objects are numbered from 1.`);
  return id;
}

function onObject(fields: readonly FieldName[], watcher: (machine: Machine, id: number) => Watcher): ThingKind {
  return {
    examples: '#42',
    fields: [...CELL_FIELDS, ...fields],
    watcher: (machine, target) => (/^#\d+$/.test(target) ? watcher(machine, readIdentity(target.slice(1))) : undefined),
  };
}

const label = (machine: Machine, cell: Address): string => plainText(machine, reference(cell));

export const MARKED = onObject(['from'], (machine, id) => ({
  watch: events('mark'),
  contextAt(point) {
    const event = eventAt(point, 'mark');
    if (event === undefined || machine.identities!.idAt(event.cell) !== id) return undefined;
    const [object, parent] = [label(machine, event.cell), event.from === NULL ? 'a root' : label(machine, event.from)];
    const sentence = `${object} has been marked from ${parent}, ${byRunningThread(machine)}.`;
    return { ...event, words: () => ({ heading: `${object} marked`, sentence }) };
  },
}));

export const FREED = onObject([], (machine, id) => ({
  watch: events('free'),
  contextAt(point) {
    const event = eventAt(point, 'free');
    if (event === undefined || machine.identities!.idAt(event.cell) !== id) return undefined;
    const object = label(machine, event.cell);
    const sentence = `${object} at ${hex(event.cell)} is about to be freed ${byRunningThread(machine)}.`;
    return { ...event, words: () => ({ heading: `${object} freed`, sentence }) };
  },
}));

export function movesObjects({ collector }: Machine): boolean {
  return collector.headerWords !== undefined;
}

export const MOVED = onObject(['from'], (machine, id) => {
  if (!movesObjects(machine)) throw new QueryError(`${machine.definition.name} never moves an object.`);
  const locator = new Locator(machine, id);
  const culprit = new Culprit(machine);
  let last = NULL;
  const moved = (from: Address, cell: Address, how: string, who: string): Happening => ({
    kind: 'moved',
    cell,
    from,
    words: () => ({
      heading: `${label(machine, cell)} moved`,
      sentence: `${label(machine, cell)} has been ${how} from ${hex(from)} to ${hex(cell)} ${who}.`,
    }),
  });
  return {
    watch: events('forward', 'phase', 'collection-end'),
    reset() {
      locator.reset();
      culprit.reset();
      last = locator.find();
    },
    contextAt(point) {
      const event = eventAt(point, 'forward');
      if (event && machine.identities!.idAt(event.cell) === id) {
        last = locator.find();
        return moved(event.from, event.cell, 'copied', byRunningThread(machine));
      }
      if (!endsPieceOfWork(point)) return undefined;
      // Sliding raises no event. Unlike a copy that has yet to be published, it leaves nothing at the old address.
      const from = last;
      last = locator.find();
      const hasSlid = from !== NULL && last !== NULL && machine.identities!.idAt(from) !== id;
      const happening = hasSlid ? moved(from, last, 'slid', culprit.describe(point)) : undefined;
      culprit.pass();
      return happening;
    },
  };
});

export const UNREACHABLE = onObject([], (machine, id) => {
  const reach = new ReachWatch(machine, id);
  const culprit = new Culprit(machine);
  /** NULL while it is unreachable. */
  let last = NULL;
  const look = (): Address => (reach.isReachable() ? reach.link!.address : NULL);
  const locator = new Locator(machine, id);
  return {
    watch: everyPoint(machine),
    reset() {
      reach.reset();
      locator.reset();
      culprit.reset();
      last = look();
    },
    contextAt(point) {
      // Only the script lets go of objects.
      if (machine.scheduler.running?.kind !== 'script') return undefined;
      const was = last;
      last = look();
      let happening: Happening | undefined;
      if (was !== NULL && last === NULL) {
        const cell = locator.find(was);
        const object = cell === NULL ? `#${id}` : label(machine, cell);
        const path = reach.broken ? ` The last path to it led through ${holderOf(machine, reach.broken)}.` : '';
        const sentence = `${object} has been made unreachable ${culprit.describe(point)}.${path}`;
        happening = { kind: 'unreachable', cell, words: () => ({ heading: `${object} unreachable`, sentence }) };
      }
      culprit.pass();
      return happening;
    },
  };
});

function holderOf(machine: Machine, { root, holder, slot }: Link): string {
  if (root !== undefined) return describeRoot(machine.program, root);
  const object = ObjectInfo.at(machine, holder!.address);
  return object ? `${object.label}.${object.reference(slot).name}` : `#${holder!.id}`;
}
