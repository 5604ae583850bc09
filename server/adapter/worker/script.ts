import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { formatDiagnostic } from '../../../core/language/format-diagnostic';
import type { Run } from '../../../core/machine/machine';
import { Schedule } from '../../../core/machine/schedule';
import { HISTORY } from '../../../core/options/common';
import type { Settings } from '../../../core/options/option';
import { COLLECTOR } from '../../../core/options/table';
import { isMomentFile, readMoment, type SavedMoment } from '../../moment-file';
import { ownCollector, prepareRun } from '../../own/load';
import { readScript } from '../../read-script';
import { describeOtherModel, storedSettings } from '../../saved-run';
import {
  isSameText,
  isScheduleFile,
  readReplay,
  type Replay,
  scriptPathIn,
  type ScriptText,
} from '../../schedule-file';
import { RequestError } from '../arguments';
import type { Output } from './output';

export interface Script {
  readonly path: string;
  readonly text: string;
  readonly run: Run;
  /** Set if the launch named a saved moment, which the run is to go to. */
  readonly saved?: SavedMoment;
  /** Set if the run replays a schedule. `goesToEnd` if the launch named no script, but only that. */
  readonly replay?: Replay & { readonly goesToEnd: boolean };
}

/** A script, a schedule or a saved moment. Every remark is output; the error thrown for one that cannot run holds the first. */
export function loadScript(file: string, schedule: string | undefined, settings: Settings, output: Output): Script {
  if (schedule !== undefined && (isScheduleFile(file) || isMomentFile(file)))
    throw new RequestError(`${file} has a schedule of its own, so the launch cannot name another.`);
  if (schedule !== undefined) return loadReplay(schedule, { path: file, text: readScript(file) }, settings, output);
  if (isScheduleFile(file)) return loadReplay(file, undefined, settings, output);
  if (!isMomentFile(file)) return compileScript(file, readScript(file), settings, output);
  const saved = readMoment(file);
  const own = saved.collector && ownCollector(settings.get(COLLECTOR.name));
  if (saved.collector && own === undefined) {
    const source = path.resolve(path.dirname(file), saved.collector.path);
    throw new RequestError(
      `This moment needs the collector in ${source}, which is code and runs only if the launch names it as its collector.`,
    );
  }
  if (own?.source.hash !== saved.collector?.hash)
    output.writeLine('important', "The collector's code has changed since this moment was saved.");
  const stored = storedSettings(file, saved.options, own);
  const ownSettings = [...settings].filter(([name]) => name === HISTORY.name || (own && name === COLLECTOR.name));
  if (ownSettings.length < settings.size)
    output.writeLine('console', "note: a moment runs with the options that it was saved with, not the launch's");
  const all = new Map([...stored, ...ownSettings]);
  const script = compileScript(fileFor(saved, path.dirname(file)), saved.script.text, all, output);
  return { ...script, run: { ...script.run, schedule: new Schedule(saved.schedule) }, saved };
}

function loadReplay(file: string, script: ScriptText | undefined, settings: Settings, output: Output): Script {
  const replay = readReplay(file, script, settings);
  if (replay.caveat) output.writeLine('console', `note: ${replay.caveat}`);
  const otherModel = describeOtherModel(replay.saved);
  if (otherModel) output.writeLine('important', `This schedule may now lead somewhere else. ${otherModel}`);
  const { dir, base: name } = path.parse(scriptPathIn(file, replay.saved));
  const { text } = script ?? replay.saved.script;
  const compiled = compileScript(
    script?.path ?? fileFor({ script: { name, text } }, dir),
    text,
    replay.settings,
    output,
  );
  return {
    ...compiled,
    run: { ...compiled.run, schedule: replay.schedule },
    replay: { ...replay, goesToEnd: !script },
  };
}

function compileScript(file: string, text: string, settings: Settings, output: Output): Script {
  const { run, diagnostics, notices } = prepareRun(text, settings);
  const remarks = diagnostics
    .filter(({ severity }) => run !== undefined || severity === 'error')
    .map((diagnostic) => formatDiagnostic(file, text, diagnostic));
  for (const notice of notices) output.writeLine('console', `note: ${notice}`);
  for (const remark of remarks) output.writeLine(run ? 'console' : 'stderr', remark);
  if (run === undefined) throw new RequestError(remarks[0]);
  return { path: file, text, run };
}

let unpacked: string | undefined;

/** The editor needs a file to show: the script beside the moment if it is the same, and otherwise a temporary copy. */
function fileFor({ script: { name, text } }: Pick<SavedMoment, 'script'>, folder: string): string {
  // The name comes from someone else, and must not make the copy anything but a script.
  const safeName = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,99}\.(gcs|script)$/iu.test(name) ? name : 'moment.gcs';
  const beside = path.join(folder, safeName);
  if (holds(beside, text)) return beside;
  unpacked ??= fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-moment-'));
  fs.writeFileSync(path.join(unpacked, safeName), text);
  return path.join(unpacked, safeName);
}

function holds(file: string, text: string): boolean {
  try {
    return fs.statSync(file).isFile() && isSameText(readScript(file), text);
  } catch {
    return false;
  }
}

/** The one spelling of a file's path, through links and on disks that ignore case. */
export function canonicalPath(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return path.resolve(file);
  }
}
