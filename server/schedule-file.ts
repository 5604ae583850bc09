// A schedule that a search found, saved with all that its replay depends on.
import path from 'node:path';
import * as v from 'valibot';
import { digest, MODEL_VERSION } from '../core/machine/digest';
import type { Machine } from '../core/machine/machine';
import { Schedule } from '../core/machine/schedule';
import { HISTORY } from '../core/options/common';
import { attributeName, type Settings, valueOf } from '../core/options/option';
import { COLLECTOR, optionsWith, readSettings } from '../core/options/table';
import { SCHEDULE_EXTENSION } from '../protocol/explore';
import { UnreadableScript } from './read-script';
import { natural, positive, readStored, TURNS, writeStored } from './stored-file';

const CONTENTS = v.object({
  model: positive,
  finding: v.string(),
  script: v.object({ name: v.string(), text: v.string() }),
  options: v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
  turns: TURNS,
  stall: v.optional(v.object({ slice: natural, message: v.string() })),
  digest: v.pipe(v.string(), v.regex(/^[\da-f]{16}$/)),
});
const FORMAT = { noun: 'schedule', version: 1, contents: CONTENTS };

export type SavedSchedule = v.InferOutput<typeof CONTENTS>;

export function isScheduleFile(file: string): boolean {
  return path.extname(file).toLowerCase() === SCHEDULE_EXTENSION;
}

/** The machine must have played its schedule to the failure. */
export function saveSchedule(file: string, script: { path: string; text: string }, machine: Machine): void {
  const { settings, schedule, outcome } = machine;
  const options = optionsWith(undefined).filter(
    (option) => option === COLLECTOR || (settings.has(option.name) && option !== HISTORY),
  );
  writeStored(file, FORMAT, {
    model: MODEL_VERSION,
    finding: outcome!.failure!.message,
    script: { name: path.basename(script.path), text: script.text },
    options: Object.fromEntries(options.map((option) => [attributeName(option), valueOf(option, settings) as string])),
    turns: schedule.turns,
    stall: schedule.stall,
    digest: digest(machine),
  });
}

export interface Replay {
  readonly saved: SavedSchedule;
  readonly settings: Settings;
  readonly schedule: Schedule;
}

export function readSchedule(file: string, script: { path: string; text: string }, given: Settings): Replay {
  const saved = readStored(file, FORMAT);
  if (saved.script.text !== script.text) throw new UnreadableScript(`${file} is for another script`);
  const settings = new Map([...readSettings(saved.options), ...given]);
  return { saved, settings, schedule: new Schedule(saved.turns, saved.stall) };
}
