// The clues to steps that raise no event, and show only in what they change. These look after every step.
import type { Clue } from '../../collectors/invariant';
import { type Address, hex, NULL } from '../../heap/address';
import { NO_IDENTITY } from '../../heap/identities';
import { Locator } from '../../history/locator';
import { NOTHING } from '../../history/points';
import type { Machine } from '../../machine/machine';
import { type Deed, type Detector, labelAt } from './detector';

/** The clue's addresses are those of `failed`. Undefined for a clue of another kind. */
export function stateDetector(machine: Machine, clue: Clue, failed: Machine): Detector | undefined {
  const { memory, verifier, cycles, identities } = machine;
  switch (clue.kind) {
    case 'word': {
      const { address, mask = -1 } = clue;
      return onChange(
        () => memory.i32[address >> 2] & mask,
        (before, after) => ({
          action: describeChange(address, mask, before, after),
          cell: address,
        }),
      );
    }
    case 'root-scan': {
      const [missed] = failed.outcome!.failure!.violation!.objects;
      const action = `scanned the roots for the last time${missed?.id ? `, and did not come to #${missed.id}` : ''}`;
      return onChange(
        () => verifier?.deeds.rootScans ?? 0,
        () => ({ action, cell: missed?.address }),
      );
    }
    case 'weak-load': {
      const [id, collection] = [failed.identities!.idAt(clue.object), failed.cycles.number];
      return onChange(
        () => verifier?.deeds.weakLoads ?? 0,
        () => {
          if (verifier!.deeds.weaklyLoadedId !== id || cycles.number !== collection) return undefined;
          const cell = identities!.addressOf(id);
          return { action: `got ${labelAt(machine, cell)} from a weak slot`, cell };
        },
      );
    }
    case 'slide':
      return onChange(
        () => identities!.idAt(clue.address),
        (id) => {
          const cell = id !== NO_IDENTITY && verifier!.hasCompacted ? identities!.addressOf(id) : NULL;
          if (cell === NULL) return undefined;
          return { action: `slid ${labelAt(machine, cell)} from ${hex(clue.address)} to ${hex(cell)}`, cell };
        },
      );
    case 'turns-live':
    case 'turns-dead':
      return onVerdict(machine, clue.object, failed.identities!.idAt(clue.object), clue.kind === 'turns-live');
    default:
      return undefined;
  }
}

function describeChange(address: Address, mask: number, before: number, after: number): string {
  if (mask === -1) return `changed the 32 bits at ${hex(address)} from ${hex(before)} to ${hex(after)}`;
  const [low, high] = [31 - Math.clz32(mask & -mask), 31 - Math.clz32(mask)];
  const [from, to] = [before, after].map((bits) => (bits >>> low).toString(2).padStart(high - low + 1, '0'));
  return `changed ${low === high ? `bit ${low}` : `bits ${low}-${high}`} at ${hex(address)} from ${from} to ${to}`;
}

function afterEachStep(reset: () => void, look: () => Deed | undefined): Detector {
  return {
    watch: { ...NOTHING, events: new Set(['stepped']) },
    reset,
    deedAt: (point) =>
      point.kind === 'boundary' || (point.kind === 'event' && point.event.kind === 'stepped') ? look() : undefined,
  };
}

function onChange(read: () => number, describe: (before: number, after: number) => Deed | undefined): Detector {
  let last = 0;
  return afterEachStep(
    () => (last = read()),
    () => {
      const before = last;
      last = read();
      return last === before ? undefined : describe(before, last);
    },
  );
}

/**
 * Half-way through a locked update a live cell may look dead. A thread that does not wait is misled by that, so it
 * counts as turning dead; but its end is no turning live.
 */
function onVerdict(machine: Machine, address: Address, id: number, wanted: boolean): Detector {
  const locator = id === NO_IDENTITY ? undefined : new Locator(machine, id);
  let last: boolean | undefined;
  let lastFirm: boolean | undefined;
  const look = (): Deed | undefined => {
    const cell = locator?.find() ?? address;
    if (cell === NULL) return undefined;
    const view = machine.collector.view();
    const { live, provisional } = view.verdict?.(cell) ?? view.explain(cell);
    const hasTurned = live === wanted && last === !wanted && lastFirm === !wanted;
    last = live;
    lastFirm = provisional ? (lastFirm ?? true) : live;
    if (!hasTurned) return undefined;
    const label = labelAt(machine, cell);
    if (provisional)
      return { action: `made ${label} look ${live ? 'live' : 'dead'} to a thread that does not wait`, cell };
    return { action: `turned the verdict on ${label} from ${live ? 'dead to live' : 'live to dead'}`, cell };
  };
  return afterEachStep(() => {
    locator?.reset();
    last = lastFirm = undefined;
    look();
  }, look);
}
