// A damaged moment, schedule or suite is refused with a reason, or opens and replays without a fault of ours.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Dice } from '../../core/check/programs/dice';
import { NoSuchMoment } from '../../core/history/replay';
import { OptionError } from '../../core/options/option';
import { FileError } from '../../server/read-script';
import { openSample, SAMPLE_FOLDER, SAMPLES, TooLong } from '../stored/samples';
import { damageText, damageValue } from './damage';

export function damagedFile(dice: Dice, name: string): string {
  const text = fs.readFileSync(path.join(SAMPLE_FOLDER, name), 'utf8');
  if (dice.chance(20)) return damageText(dice, text);
  return JSON.stringify(damageValue(dice, JSON.parse(text))) ?? '';
}

export function tryStoredFile(seed: number): string {
  const dice = new Dice(seed);
  const name = dice.pick(SAMPLES);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-fuzz-'));
  try {
    if (name.startsWith('suite')) fs.cpSync(path.join(SAMPLE_FOLDER, 'suite'), folder, { recursive: true });
    const file = path.join(folder, path.basename(name));
    fs.writeFileSync(file, damagedFile(dice, name));
    openSample(file);
    return 'opened';
  } catch (error) {
    if (error instanceof NoSuchMoment || error instanceof TooLong) return 'lost';
    if (!(error instanceof FileError || error instanceof OptionError)) throw error;
    assert.doesNotMatch(error.message, /: null |: undefined|\[object O/);
    return 'refused';
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
