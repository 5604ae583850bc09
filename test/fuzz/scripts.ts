// A damaged script gets diagnostics with true places, or sound bytecode that runs without a fault of ours.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Dice } from '../../core/check/programs/dice';
import { check } from '../../core/language/checker/checker';
import { formatDiagnostic } from '../../core/language/format-diagnostic';
import { Reporter } from '../../core/language/reporter';
import { parse } from '../../core/language/syntax/parser';
import { Machine, SILENT } from '../../core/machine/machine';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { assertWellFormed } from '../language/well-formed';
import { COLLECTOR_NAMES } from '../run';
import { damageText } from './damage';

const MAX_TICKS = 20_000;

export const EXAMPLES = ['examples', 'examples/faults'].flatMap((folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.gcs'))
    .sort()
    .map((name) => fs.readFileSync(`${folder}/${name}`, 'utf8')),
);

/** Without its comments, so that the damage falls on code. */
export function damagedScript(dice: Dice): string {
  return damageText(dice, dice.pick(EXAMPLES).replace(/^\/\/.*\n/gm, ''));
}

export function tryScript(seed: number): string {
  const dice = new Dice(seed);
  const text = damagedScript(dice);
  const options = { heap: '1M', fault: 'none', collector: dice.pick(COLLECTOR_NAMES), verify: dice.chance(50) };
  const { run, diagnostics } = prepare(text, readSettings(options));
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  for (const diagnostic of diagnostics) {
    const { line, column, endLine, endColumn } = diagnostic.span;
    assert(line >= 1 && column >= 1 && (endLine - line || endColumn - column) >= 0, 'a place runs backwards');
    assert(endColumn <= lines[endLine - 1].length + 1, 'a place is outside the text');
    assert.doesNotMatch(formatDiagnostic('f', text, diagnostic).split('\n')[0], /undefined|\[object O|NaN/);
  }
  if (run === undefined) {
    assert(diagnostics.some(({ severity }) => severity === 'error'));
    check(parse(text, new Reporter()), new Reporter());
    return 'refused';
  }
  assertWellFormed(run.program);
  const machine = new Machine(run, SILENT);
  while (machine.outcome === undefined && machine.clock.now < MAX_TICKS) machine.runSlice();
  const failure = machine.outcome?.failure;
  // A script can break the heap only by writing to it raw.
  if (!text.includes('rawStore')) assert.notEqual(failure?.kind, 'violation', failure?.message);
  return failure ? 'failed' : 'ran';
}
