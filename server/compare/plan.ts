// From the axes that the user gave to the list of runs.
import type { CollectorDefinition } from '../../core/collectors/collector';
import { COLLECTORS } from '../../core/collectors/registry';
import { HANG_LIMIT, HEAP, SEED } from '../../core/options/common';
import { findOption, type Option, OptionError, valueOf } from '../../core/options/option';
import { COLLECTOR, MACHINE_OPTIONS, optionsWith, unknownOption } from '../../core/options/table';
import { type ComparedRun, MAX_RUNS } from '../../protocol/compare/comparison';
import { ownCollector, prepareRun, readFlags } from '../own/load';

/** An option in any spelling, and its values as they were typed. */
export type Axis = readonly [name: string, values: readonly string[]];

export interface Planned extends ComparedRun {
  /** Only runs with the same one are expected to print the same. */
  readonly seed?: number;
}

interface Entrant {
  readonly name: string;
  readonly known: readonly Option[];
  readonly applying: readonly Option[];
}

/** A collector runs once for all the values of an option that it does not read. Throws an OptionError. */
export function planRuns(text: string, given: readonly Axis[], note: (remark: string) => void): Planned[] {
  const valuesOf = (option: Option): string[] =>
    given.flatMap(([name, values]) => (findOption([option], name) ? values : []));
  const named = new Set(valuesOf(COLLECTOR).map(COLLECTOR.parse));
  const entrants = (named.size > 0 ? [...named] : COLLECTORS.map(({ name }) => name)).map(entrant);
  for (const [name, values] of given) {
    const option = findOption(
      entrants.flatMap(({ applying }) => applying),
      name,
    );
    if (option !== undefined) continue;
    const idle = findOption(entrants[0].known, name);
    if (idle === undefined) throw unknownOption(name, [...new Set(entrants.flatMap(({ known }) => known))]);
    values.forEach((value) => idle.parse(value));
    note(`option ${idle.name} has no effect on these collectors`);
  }

  const heaps = distinct(HEAP, valuesOf(HEAP));
  const grids = entrants.map(({ name, applying }) => ({
    name,
    axes: [...new Set(applying)]
      .filter((option) => option !== COLLECTOR && option !== HEAP)
      .map((option): Axis => [option.name, distinct(option, valuesOf(option))])
      .filter(([, values]) => values.length > 0),
  }));
  const sizeOf = (axes: readonly Axis[]): number => axes.reduce((size, [, values]) => size * values.length, 1);
  const count = Math.max(1, heaps.length) * grids.reduce((sum, { axes }) => sum + sizeOf(axes), 0);
  if (count > MAX_RUNS)
    throw new OptionError(`that makes ${count} runs, and a comparison has at most ${MAX_RUNS}: give fewer values`);

  return grids.flatMap(({ name, axes }) =>
    combinations(axes).flatMap((values) => {
      const varied = Object.fromEntries(axes.flatMap(([key, all]) => (all.length > 1 ? [[key, values[key]]] : [])));
      return (heaps.length > 0 ? heaps : [undefined]).map((heap, heapIndex) => {
        const options = { collector: name, ...(heap !== undefined && { heap }), ...values };
        return { collector: name, varied, options, heapIndex, ...resolve(text, options) };
      });
    }),
  );
}

function entrant(name: string): Entrant {
  const own = ownCollector(name);
  const definition: CollectorDefinition = own ?? COLLECTORS.find((each) => each.name === name)!;
  const known = optionsWith(own);
  const read = [...MACHINE_OPTIONS, ...definition.options, ...(own ? [HANG_LIMIT] : [])];
  return { name, known, applying: read.map((option) => findOption(known, option.name)!) };
}

/** `1M` and `1024K` are one value. */
function distinct(option: Option, values: readonly string[]): string[] {
  const byValue = new Map<unknown, string>();
  for (const text of values) if (!byValue.has(option.parse(text))) byValue.set(option.parse(text), text.trim());
  return [...byValue.values()];
}

function combinations(axes: readonly Axis[]): Record<string, string>[] {
  return axes.reduce<Record<string, string>[]>(
    (partial, [name, values]) => partial.flatMap((some) => values.map((value) => ({ ...some, [name]: value }))),
    [{}],
  );
}

/** A script or an option may suit one collector and not another, as a fault does. */
function resolve(
  text: string,
  options: Record<string, string>,
): Pick<Planned, 'heapBytes' | 'status' | 'message' | 'seed'> {
  const overrides = readFlags(options);
  const refused = (message: string): ReturnType<typeof resolve> => ({
    heapBytes: valueOf(HEAP, overrides),
    status: 'failed',
    message,
  });
  try {
    const { run, diagnostics } = prepareRun(text, overrides);
    if (run) return { heapBytes: valueOf(HEAP, run.settings), status: 'waiting', seed: valueOf(SEED, run.settings) };
    const { span, message } = diagnostics.find(({ severity }) => severity === 'error')!;
    return refused(`line ${span.line}: ${message}`);
  } catch (error) {
    if (error instanceof OptionError) return refused(error.message);
    throw error;
  }
}
