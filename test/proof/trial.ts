import { isDeepStrictEqual } from 'node:util';
import { Inspector } from '../../core/inspect/inspector';
import { digest } from '../../core/machine/digest';
import { EVENT_KINDS } from '../../core/machine/events';
import type { Machine } from '../../core/machine/machine';
import { Dice } from '../../core/check/programs/dice';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings } from '../programs/settings';
import { boot } from '../run';

/** Far more than any generated program needs. */
const MAX_TICKS = 200_000_000;
const LOOKS = 4;

function finish(machine: Machine) {
  while (machine.outcome === undefined) {
    if (machine.clock.now > MAX_TICKS) throw new Error('the run does not end');
    machine.runSlice();
  }
  const { failure } = machine.outcome;
  if (failure !== undefined) throw new Error(`line ${failure.span?.line}: ${failure.message}`);
}

/** Asks about a few cells what the panels would, and holds the answers against each other. */
function look(machine: Machine, dice: Dice) {
  const inspector = new Inspector(machine, 'random.gcs');
  const blocks = inspector.overview().spaces.flatMap(({ id }) => inspector.blocks(id, 0, 1000));
  for (let count = 0; count < 4 && blocks.length > 0; count++) {
    const { cells } = inspector.block(Number(dice.pick(blocks).id));
    for (const { id, object } of cells.filter(() => dice.between(1, cells.length) <= 8)) {
      const { reachable, verdict, difference } = inspector.liveness(Number(id));
      inspector.cell(Number(id), 0, 4);
      if (object !== undefined) inspector.forwarding(Number(id));
      const mayDiffer = verdict.provisional || difference?.title === 'Stale copy';
      if (reachable && !verdict.live && !mayDiffer) throw new Error(`${id} is reachable, yet: ${verdict.reason}`);
    }
  }
}

/**
 * Runs one random program under the verifier, and then again at full speed or under a debugger's eye, which must give
 * the same digest. Throws what is wrong.
 */
export function tryRandomProgram(seed: number, collector: string) {
  const { text, expected } = generateProgram(seed);
  const settings = randomSettings(seed, collector);
  let events = 0;
  const watchAll = (machine: Machine) =>
    machine.watch({
      events: new Set([...EVENT_KINDS, ...machine.definition.events].map(({ name }) => name)),
      statements: new Set(),
    });

  const verified = boot(text, { ...settings, verify: true }, {}, { event: () => events++ });
  watchAll(verified.machine);
  finish(verified.machine);
  if (!isDeepStrictEqual(verified.output, expected)) {
    const line = expected.findIndex((wanted, index) => wanted !== verified.output[index]);
    throw new Error(`printed "${verified.output.at(line)}" where the model says "${expected[line]}"`);
  }

  const dice = new Dice(seed);
  const inspects = seed % 4 === 0;
  const event = () => dice.between(1, events) <= LOOKS && look(again.machine, dice);
  const again = boot(text, settings, inspects ? { identities: true } : { tier: 'compiled' }, { event });
  if (inspects) watchAll(again.machine);
  finish(again.machine);
  if (digest(again.machine) !== digest(verified.machine)) throw new Error('a second run gives another digest');
}
