import type { Coverage, ExploreReport, Lanes, Progress } from '../../protocol/explore';
import { plural } from '../../protocol/format';

export function schedulesIn({ systematic, sampled }: Coverage): number {
  return systematic.schedules + sampled.schedules;
}

function describeBound({ systematic: { complete, preemptions } }: Coverage): string {
  if (complete) return 'exhaustive, with no bound on preemptions';
  return preemptions < 0 ? 'not exhaustive to any bound' : `exhaustive up to ${plural(preemptions, 'preemption')}`;
}

export function describeProgress({ seconds, coverage }: Progress): string {
  return `${plural(schedulesIn(coverage), 'schedule')} in ${seconds.toFixed(0)} s, ${describeBound(coverage)}`;
}

export function describeNothing(coverage: Coverage, endedBy: ExploreReport['endedBy']): string {
  if (schedulesIn(coverage) === 0 && endedBy === 'budget')
    return 'Nothing was covered: no schedule had time to end. Make the script smaller, or the budget larger.';
  if (!coverage.hasChoices && coverage.systematic.complete)
    return 'Nothing found, but there is only one schedule: no two threads can ever run at once. Try gcConcurrent(), spawn() or more gc-threads.';
  return endedBy === 'cancel' ? 'Cancelled. Nothing found so far.' : 'Nothing found.';
}

export function summarize(coverage: Coverage): string {
  const { schedules } = coverage.sampled;
  const sampled =
    schedules > 0 && !coverage.systematic.complete ? `, and ${plural(schedules, 'schedule')} sampled by PCT` : '';
  return `${describeBound(coverage)}${sampled}, under sequential consistency`;
}

/** A line for each thing that a reader needs to know how far to trust the search. */
export function describeCoverage({ seconds, coverage }: Progress, workers: number, shard: string): string[] {
  const { systematic, sampled, longest } = coverage;
  const part = shard === '1/1' ? '' : `, shard ${shard} only`;
  const size = `${plural(schedulesIn(coverage), 'schedule')} of up to ${plural(longest, 'step')}`;
  return [
    `Searched:     ${size} in ${seconds.toFixed(1)} s on ${plural(workers, 'worker')}${part}`,
    'Memory model: sequential consistency',
    ...(systematic.schedules > 0 || sampled.schedules === 0
      ? [`Systematic:   ${describeBound(coverage)} (${plural(systematic.schedules, 'schedule')})`]
      : []),
    ...(sampled.schedules > 0 ? [`Sampled:      ${plural(sampled.schedules, 'schedule')}, by PCT`] : []),
  ];
}

/** The turns that make the race, each with its racing steps. */
export function describeLanes({ turns, switches, preemptions }: Lanes): string[] {
  const size = `${plural(switches, 'context switch', 'context switches')} and ${plural(preemptions, 'preemption')}`;
  const acts = turns.filter(({ act }) => act !== undefined);
  return [
    `The schedule has ${size}${acts.length > 0 ? '. The race:' : '.'}`,
    ...acts.flatMap(({ act, thread, headline, steps }) => [
      `  ${act}. ${thread}: ${headline}`,
      ...steps
        .filter(({ races }) => races)
        .map(({ protocol, text, address }) => `       ${protocol}: ${text}${address ? ` (${address})` : ''}`),
    ]),
  ];
}
