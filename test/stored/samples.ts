// Files as the first release wrote them. Never change one: a new format gets a folder of its own.
import fs from 'node:fs';
import path from 'node:path';
import { Player } from '../../core/history/player';
import { Replay } from '../../core/history/replay';
import { Schedule } from '../../core/machine/schedule';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { toFinding, toSaved } from '../../server/adapter/worker/journeys';
import { readSuite } from '../../server/check/suite';
import { isMomentFile, readMoment } from '../../server/moment-file';
import { FileError } from '../../server/read-script';
import { storedSettings } from '../../server/saved-run';
import { isScheduleFile, readReplay } from '../../server/schedule-file';

export const SAMPLE_FOLDER = path.resolve('test/stored/version-1');
export const SAMPLES = [
  ...fs.readdirSync(SAMPLE_FOLDER).filter((name) => isMomentFile(name) || isScheduleFile(name)),
  'suite/suite.json',
].sort();

const MAX_TICKS = 50_000;

export class TooLong extends Error {}

/** Reads a file and, if it is a moment or a schedule, goes where it leads. `remark` is what the debugger says there. */
export function openSample(file: string) {
  if (isMomentFile(file)) {
    const saved = readMoment(file);
    return travel(saved, storedSettings(file, saved.options), new Schedule(saved.schedule), toSaved(saved));
  }
  if (isScheduleFile(file)) {
    const replay = readReplay(file, undefined, new Map());
    return travel(replay.saved, replay.settings, replay.schedule, toFinding(replay));
  }
  for (const { text, options } of readSuite(path.dirname(file)).scripts) prepare(text, readSettings(options));
  return {};
}

function travel(saved, settings, schedule, journey) {
  const { run, diagnostics } = prepare(saved.script.text, settings);
  if (run === undefined) throw new FileError(diagnostics[0].message);
  const player = new Player({ ...run, schedule });
  const onSlice = () => {
    if (player.machine.clock.now > MAX_TICKS) throw new TooLong();
  };
  let remark;
  journey.make(new Replay(player, onSlice), (_, arrival) => (remark = arrival.remark));
  return { saved, remark, failure: player.machine.outcome?.failure };
}
