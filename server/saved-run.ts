// What a moment and a schedule both hold: enough to make the same run again, and to tell whether it is the same.
import path from 'node:path';
import * as v from 'valibot';
import type { CollectorDefinition } from '../core/collectors/collector';
import { MODEL_VERSION } from '../core/machine/digest';
import type { Machine } from '../core/machine/machine';
import { isOwn } from '../core/machine/supervisor';
import { HISTORY } from '../core/options/common';
import { attributeName, type Option, OptionError, type Settings, valueOf } from '../core/options/option';
import { COLLECTOR, namesFile, optionsWith, readSettings } from '../core/options/table';
import { FileError } from './read-script';
import { natural, positive } from './stored-file';

/** A user's own: its file, relative to the saved one. */
export const OWN_COLLECTOR = v.optional(v.object({ path: v.string(), hash: v.string() }));
export const OPTIONS = v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]));
export const DIGEST = v.pipe(v.string(), v.regex(/^[\da-f]{16}$/));
export const TURNS = v.pipe(
  v.array(v.object({ slice: natural, thread: v.pipe(v.number(), v.safeInteger()), slices: positive })),
  v.checkItems((turn, index, turns) => index === 0 || turn.slice >= turns[index - 1].slice + turns[index - 1].slices),
);

export function pathFrom(file: string, to: string): string {
  return path.relative(path.dirname(file), to).replaceAll(path.sep, '/');
}

export function ownCollectorOf({ definition }: Machine, file: string): v.InferOutput<typeof OWN_COLLECTOR> {
  if (!isOwn(definition)) return undefined;
  return { path: pathFrom(file, definition.source.path), hash: definition.source.hash };
}

/** A bundled collector, the options that were set, and those of `always` even at their defaults. */
export function optionsOf(
  { definition, settings }: Machine,
  always: readonly Option[] = [],
): v.InferOutput<typeof OPTIONS> {
  const own = isOwn(definition) ? definition : undefined;
  const isSaved = (option: Option): boolean =>
    option === COLLECTOR
      ? own === undefined
      : always.includes(option) || (settings.has(option.name) && option !== HISTORY);
  const saved = optionsWith(own).filter(isSaved);
  return Object.fromEntries(saved.map((option) => [attributeName(option), valueOf(option, settings) as string]));
}

/** Reads what `optionsOf` saved. It never names code to run: only the user can. */
export function storedSettings(
  file: string,
  options: Readonly<Record<string, unknown>>,
  own?: CollectorDefinition,
): Settings {
  try {
    const settings = readSettings(options, own);
    if (namesFile(settings.get(COLLECTOR.name))) throw new OptionError('it is damaged: options.collector is not valid');
    return settings;
  } catch (error) {
    throw error instanceof OptionError ? new FileError(`cannot open ${file}: ${error.message}`) : error;
  }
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
