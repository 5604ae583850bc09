import fs from 'node:fs';
import { Driver } from '../../core/explore/driver';
import { Search, SEARCH_SETTINGS } from '../../core/explore/search';
import { shrink } from '../../core/explore/shrink';
import { Systematic } from '../../core/explore/systematic';
import { TracedDriver } from '../../core/explore/traced-driver';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';

export const example = (name) => fs.readFileSync(new URL(`../../examples/${name}.gcs`, import.meta.url), 'utf8');

export function runOf(text, options = {}) {
  const { run, diagnostics } = prepare(text, new Map([...readSettings(options), ...SEARCH_SETTINGS]));
  if (run === undefined) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return run;
}

/** Searches for at most so many schedules, which is a limit that no load on the machine changes. */
export function search(run, plan = {}, most = 5000) {
  const isTimeUp = () => searching.coverage.systematic.schedules + searching.coverage.sampled.schedules >= most;
  const searching = new Search(run, { strategy: 'both', preemptions: Infinity, shares: [], ...plan }, isTimeUp);
  const failed = searching.find();
  return { coverage: searching.coverage, found: failed && { ...run, schedule: shrink(failed) } };
}

/** For each bound in turn, what `look` sees at the end of each schedule. It goes on past failures. */
export function enumerate(run, bound, look, { reduces = false, shares = [] } = {}) {
  let output = [];
  const observer = { print: (line) => void output.push(line), log: () => {} };
  const traced = new TracedDriver(run, { observer });
  const driver = new Driver(run, { observer });
  driver.skipLead();
  traced.skipLeadLike(driver);
  const systematic = new Systematic(driver, reduces ? () => traced : undefined, shares, bound);
  const seen = [];
  while (!systematic.isDone) {
    const round = (seen[systematic.exhausted + 1] ??= []);
    output = [];
    const ended = systematic.runNext();
    // A schedule that is left part of the way has cost a run, and shown nothing.
    round.push(ended.isOver ? look(ended, output) : undefined);
  }
  return seen;
}
