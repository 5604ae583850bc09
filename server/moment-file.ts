// A stop, saved so that it can be opened anywhere.
import path from 'node:path';
import * as v from 'valibot';
import { digest, MODEL_VERSION } from '../core/machine/digest';
import type { Machine } from '../core/machine/machine';
import { HEAP, SEED } from '../core/options/common';
import { type Moment, MOMENT_EXTENSION } from '../protocol/time';
import { DIGEST, explainDivergence, OPTIONS, optionsOf, OWN_COLLECTOR, ownCollectorOf, TURNS } from './saved-run';
import { natural, positive, readStored, writeStored } from './stored-file';

const POINT = v.union([v.string(), v.object({ line: positive, column: positive })]);
export const MOMENT = v.object({
  clock: natural,
  slice: natural,
  legs: v.array(v.object({ point: POINT, count: positive })),
});

const CONTENTS = v.object({
  model: positive,
  script: v.object({ name: v.string(), text: v.string() }),
  collector: OWN_COLLECTOR,
  options: OPTIONS,
  schedule: TURNS,
  moment: MOMENT,
  digest: DIGEST,
});
const FORMAT = { noun: 'moment', version: 1, contents: CONTENTS };

export type SavedMoment = v.InferOutput<typeof CONTENTS>;

export function isMomentFile(file: string): boolean {
  return path.extname(file).toLowerCase() === MOMENT_EXTENSION;
}

/** The machine must stand at the moment. */
export function saveMoment(
  file: string,
  script: { path: string; text: string },
  machine: Machine,
  moment: Moment,
): void {
  writeStored(file, FORMAT, {
    model: MODEL_VERSION,
    script: { name: path.basename(script.path), text: script.text },
    collector: ownCollectorOf(machine, file),
    // The heap and the seed, for whoever reads the file.
    options: optionsOf(machine, [HEAP, SEED]),
    schedule: machine.schedule.turns,
    moment: { ...moment, legs: [...moment.legs] },
    digest: digest(machine),
  });
}

export function readMoment(file: string): SavedMoment {
  return readStored(file, FORMAT);
}

/** Set unless the machine, which has been taken to the moment or as far as it goes, is in the saved state. */
export function describeMismatch(saved: SavedMoment, machine: Machine, hasArrived: boolean): string | undefined {
  const reason = explainDivergence(saved, machine);
  if (!hasArrived) return `This is not the run that was saved: it never comes to that point. ${reason}`;
  const found = digest(machine);
  if (found === saved.digest) return undefined;
  if (saved.model === MODEL_VERSION)
    return `This is not the run that was saved: its digest is ${found}, not ${saved.digest}. ${reason}`;
  const clocks = `the clock is ${machine.clock.now}, and was ${saved.moment.clock}`;
  return `This may not be the stop that was saved: ${clocks}. ${reason}`;
}
