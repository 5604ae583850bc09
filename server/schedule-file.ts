// A schedule that a search found, saved with all that its replay depends on.
import path from 'node:path';
import * as v from 'valibot';
import { digest, MODEL_VERSION } from '../core/machine/digest';
import type { Machine } from '../core/machine/machine';
import { Schedule } from '../core/machine/schedule';
import { HISTORY } from '../core/options/common';
import { type Settings, valueOf } from '../core/options/option';
import { COLLECTOR, optionsWith } from '../core/options/table';
import { SCHEDULE_EXTENSION } from '../protocol/explore';
import { ownCollector } from './own/load';
import { FileError } from './read-script';
import {
  DIGEST,
  explainDivergence,
  OPTIONS,
  optionsOf,
  OWN_COLLECTOR,
  ownCollectorOf,
  storedSettings,
  TURNS,
  pathFrom,
} from './saved-run';
import { natural, positive, readStored, writeStored } from './stored-file';

const CONTENTS = v.object({
  model: positive,
  finding: v.string(),
  /** Both paths are relative to this file. */
  script: v.object({ path: v.string(), text: v.string() }),
  collector: OWN_COLLECTOR,
  options: OPTIONS,
  turns: TURNS,
  stall: v.optional(v.object({ slice: natural, message: v.string() })),
  digest: DIGEST,
});
const FORMAT = { noun: 'schedule', version: 1, contents: CONTENTS };

type SavedSchedule = v.InferOutput<typeof CONTENTS>;

export interface ScriptText {
  readonly path: string;
  readonly text: string;
}

export function isScheduleFile(file: string): boolean {
  return path.extname(file).toLowerCase() === SCHEDULE_EXTENSION;
}

/** The machine must have played its schedule to the failure. */
export function saveSchedule(file: string, script: ScriptText, machine: Machine): void {
  const { schedule, outcome } = machine;
  writeStored(file, FORMAT, {
    model: MODEL_VERSION,
    finding: outcome!.failure!.message,
    script: { path: pathFrom(file, script.path), text: script.text },
    collector: ownCollectorOf(machine, file),
    options: optionsOf(machine),
    turns: schedule.turns,
    stall: schedule.stall,
    digest: digest(machine),
  });
}

export interface Replay {
  readonly saved: SavedSchedule;
  /** The saved options, under those that the user gave. */
  readonly settings: Settings;
  readonly schedule: Schedule;
  /** Set if the user has asked for something else than was saved, as when trying a fix. */
  readonly caveat: string | undefined;
}

/** `given` is what the user typed. A collector of their own is loaded only if that names it. */
export function readReplay(file: string, script: ScriptText | undefined, given: Settings): Replay {
  const refuse = (reason: string): never => {
    throw new FileError(`cannot replay ${file}: ${reason}`);
  };
  const saved = readStored(file, FORMAT);
  if (script !== undefined && !isSameText(script.text, saved.script.text)) {
    const name = path.basename(saved.script.path);
    const isNamesake = path.basename(script.path) === name;
    refuse(
      isNamesake
        ? `${script.path} has changed since it was saved; search again, or replay the copy in the schedule by naming no script`
        : `it is a schedule of ${name}, not of ${script.path}`,
    );
  }
  const own = ownCollector(given.get(COLLECTOR.name));
  if (saved.collector !== undefined && own === undefined) {
    const source = path.resolve(path.dirname(file), saved.collector.path);
    refuse(`it needs the collector in ${source}, which is code and runs only if you name it as the collector`);
  }
  const stored = storedSettings(file, saved.options, own);

  const changed = optionsWith(own)
    .filter((option) => given.has(option.name) && option !== HISTORY && !(own && option === COLLECTOR))
    .filter((option) => valueOf(option, given) !== valueOf(option, stored))
    .map(({ name }) => `the option ${name}`);
  if (own?.source.hash !== saved.collector?.hash) changed.push("the collector's code");
  const caveat =
    changed.length > 0
      ? `${changed.join(' and ')} ${changed.length > 1 ? 'differ' : 'differs'} from what the schedule was saved with, so the run may go another way`
      : undefined;
  const schedule = new Schedule(saved.turns, caveat ? undefined : saved.stall);
  return { saved, settings: new Map([...stored, ...given]), schedule, caveat };
}

/** After a replay that should have been exact and was not, why that may be. */
export function describeDivergence({ saved, caveat }: Replay, machine: Machine): string | undefined {
  if (caveat !== undefined || digest(machine) === saved.digest) return undefined;
  const failure = machine.outcome?.failure;
  const reason = explainDivergence(saved, machine);
  if (failure?.kind === 'stall')
    return `the schedule records that threads spin from here on, but this replay cannot confirm it. ${reason}`;
  if (failure?.message === saved.finding)
    return `the run ends with the failure that the schedule records, but with another digest. ${reason}`;
  return `the run did not end in the state that the schedule records, which is "${saved.finding}". ${reason}`;
}

/** Where the script was when the schedule was saved. Another drive or host is never looked at. */
export function scriptPathIn(file: string, { script }: SavedSchedule): string {
  return path.join(
    path.dirname(file),
    path.win32.isAbsolute(script.path) ? path.win32.basename(script.path) : script.path,
  );
}

export function isSameText(one: string, other: string): boolean {
  return one.replaceAll('\r\n', '\n') === other.replaceAll('\r\n', '\n');
}
