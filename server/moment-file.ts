// A stop, saved so that it can be opened anywhere.
import path from 'node:path';
import * as v from 'valibot';
import { digest, MODEL_VERSION } from '../core/machine/digest';
import type { Machine } from '../core/machine/machine';
import { isOwn } from '../core/machine/supervisor';
import { HEAP, HISTORY, SEED } from '../core/options/common';
import { attributeName, type Option, valueOf } from '../core/options/option';
import { COLLECTOR, optionsWith } from '../core/options/table';
import { type Moment, MOMENT_EXTENSION } from '../protocol/time';
import { natural, positive, readStored, TURNS, writeStored } from './stored-file';

const POINT = v.union([v.string(), v.object({ line: positive, column: positive })]);
export const MOMENT = v.object({
  clock: natural,
  slice: natural,
  legs: v.array(v.object({ point: POINT, count: positive })),
});

const CONTENTS = v.object({
  model: positive,
  script: v.object({ name: v.string(), text: v.string() }),
  /** A user's own: its file, relative to this one. */
  collector: v.optional(v.object({ path: v.string(), hash: v.string() })),
  options: v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
  schedule: TURNS,
  moment: MOMENT,
  digest: v.pipe(v.string(), v.regex(/^[\da-f]{16}$/)),
});
const FORMAT = { noun: 'moment', version: 1, contents: CONTENTS };

export type SavedMoment = v.InferOutput<typeof CONTENTS>;

/** These are saved even at their defaults, for whoever reads the file. */
const ALWAYS_SAVED: readonly Option[] = [COLLECTOR, HEAP, SEED];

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
  const { definition, settings, schedule } = machine;
  const own = isOwn(definition) ? definition : undefined;
  const options = optionsWith(own)
    .filter((option) => ALWAYS_SAVED.includes(option) || (settings.has(option.name) && option !== HISTORY))
    .filter((option) => option !== COLLECTOR || own === undefined);
  writeStored(file, FORMAT, {
    model: MODEL_VERSION,
    script: { name: path.basename(script.path), text: script.text },
    collector: own && {
      path: path.relative(path.dirname(file), own.source.path).replaceAll(path.sep, '/'),
      hash: own.source.hash,
    },
    options: Object.fromEntries(options.map((option) => [attributeName(option), valueOf(option, settings) as string])),
    schedule: schedule.turns,
    moment: { ...moment, legs: [...moment.legs] },
    digest: digest(machine),
  });
}

export function readMoment(file: string): SavedMoment {
  return readStored(file, FORMAT);
}

/** What a moment or a schedule says of the code that it was saved with. */
interface Provenance {
  readonly model: number;
  readonly collector?: { readonly hash: string };
}

/** Set if the simulation has changed, so that the same steps may lead elsewhere and digests cannot be compared. */
export function describeOtherModel({ model }: Provenance): string | undefined {
  if (model === MODEL_VERSION) return undefined;
  return `It was saved by version ${model} of the model, and this is version ${MODEL_VERSION}.`;
}

/** Why a replay may not have come to the saved state. */
export function explainDivergence(saved: Provenance, { definition }: Machine): string {
  if (isOwn(definition) && definition.source.hash !== saved.collector?.hash)
    return "The collector's code has changed since it was saved.";
  return (
    describeOtherModel(saved) ?? 'The file has been changed since it was saved, or comes from an unreleased build.'
  );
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
