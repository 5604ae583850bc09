import type { Amount, Answering, ClassGrowth, ComparisonRequests } from '../../../protocol/dump';
import { ROOT_NODE } from '../../graph/object-graph';
import type { DumpFormat } from '../dump';
import { classFrom, containing, pageOf, QuestionError, wholeNumber } from './arguments';
import { bucket, distribute, select } from './buckets';
import { type DumpAnswers, MAX_PATHS } from './dump-answers';
import type { DumpIndex } from './dump-index';
import { findSurvivors, type Survivors } from './identity';
import { EXACT, groupByPath, largestGroups, type Routes, subtract } from './path-groups';

type Args<Name extends keyof ComparisonRequests> = ComparisonRequests[Name]['args'];
type Result<Name extends keyof ComparisonRequests> = ComparisonRequests[Name]['result'];

/** All that a comparison needs of a dump between the first and the last, so that the dump itself can be let go. */
export interface Census {
  readonly format: DumpFormat;
  readonly totalSize: number;
  readonly classes: DumpIndex['classes'];
}

export function censusOf({ index }: DumpAnswers): Census {
  return { format: index.dump.format, totalSize: index.retainedSize[ROOT_NODE], classes: index.classes };
}

const NONE: Amount = { count: 0, bytes: 0 };

function difference(amounts: readonly Amount[]): Amount {
  return { count: amounts.at(-1)!.count - amounts[0].count, bytes: amounts.at(-1)!.bytes - amounts[0].bytes };
}

/** Answers each request about a series of dumps. */
export class DumpComparison implements Answering<ComparisonRequests> {
  private readonly first: DumpIndex;
  private readonly last: DumpIndex;
  private readonly routes: { readonly first: Routes; readonly last: Routes };
  private readonly survivors?: Survivors;
  private readonly totals: Amount[];
  private readonly rows: ClassGrowth[];

  constructor(first: DumpAnswers, last: DumpAnswers, between: readonly Census[] = []) {
    const series = [censusOf(first), ...between, censusOf(last)];
    if (series.some(({ format }) => format !== series[0].format)) {
      throw new QuestionError('dumps of different formats cannot be compared');
    }
    [this.first, this.last] = [first.index, last.index];
    this.routes = { first: first.routes, last: last.routes };
    const haveIds = [this.first, this.last].every(({ dump }) => dump.capabilities.stableIds && !dump.idHigh);
    this.survivors = haveIds ? findSurvivors(this.first, this.last) : undefined;
    this.totals = series.map(({ classes, totalSize }) => ({
      count: classes.reduce((sum, { count }) => sum + count, 0),
      bytes: totalSize,
    }));
    this.rows = this.changedClasses(series);
  }

  comparison({ filter, ...paging }: Args<'comparison'>): Result<'comparison'> {
    const matches = containing(filter);
    const rows = this.rows.filter(({ name }) => matches(name));
    return {
      ...pageOf(rows, paging, (row) => row),
      matchedBy: this.survivors ? 'ids' : 'counts',
      totals: this.totals,
      change: difference(this.totals),
      notes: this.notes(),
    };
  }

  /**
   * Counts along each path in both dumps, so that what is only replaced cancels out, and what moved shows where it went.
   * It follows every instance, since the difference of two samples would be mostly noise.
   */
  growthPaths({ class: id, count = 5 }: Args<'growthPaths'>): Result<'growthPaths'> {
    const { first, last, survivors, routes } = this;
    const own = classFrom(last.dump, id);
    const earlier = first.dump.classNames.indexOf(last.dump.classNames[own]);
    const before = earlier < 0 ? new Int32Array() : bucket(first.instances, earlier);
    const all = bucket(last.instances, own);
    // A group's example is the first of its objects, which should be a new one.
    const after = survivors ? distribute(all, survivors.inLast, 2).items : all;
    const grown = subtract(groupByPath(routes.last, after, EXACT), groupByPath(routes.first, before, EXACT));
    return largestGroups(last, grown, wholeNumber('count', count, MAX_PATHS), 'bytes');
  }

  private changedClasses(series: readonly Census[]): ClassGrowth[] {
    const byName = series.map(({ classes }) => new Map(classes.map((row) => [row.name, row])));
    const [removed, added] = this.survivors
      ? [sumByClass(this.first, this.survivors.inFirst), sumByClass(this.last, this.survivors.inLast)]
      : [];
    const names = new Set([...byName[0].keys(), ...byName.at(-1)!.keys()]);
    const rows = [...names].map((name): ClassGrowth => {
      const found = byName.map((classes) => classes.get(name));
      const [before, after] = [found[0], found.at(-1)];
      const amounts = found.map((row) => (row ? { count: row.count, bytes: row.shallowSize } : NONE));
      return {
        name,
        ...(after && { classId: after.id }),
        internal: (after ?? before)!.internal,
        amounts,
        change: difference(amounts),
        steady: amounts.every(({ count }, at) => at === 0 || count > amounts[at - 1].count),
        ...(added && { added: after ? added[Number(after.id)] : NONE }),
        ...(removed && { removed: before ? removed[Number(before.id)] : NONE }),
      };
    });
    return rows
      .filter(({ change }) => change.count !== 0 || change.bytes !== 0)
      .sort((a, b) => b.change.bytes - a.change.bytes || b.change.count - a.change.count);
  }

  private notes(): string[] {
    const { stableIds, exactSizes } = this.last.dump.capabilities;
    const why = stableIds
      ? 'The ids do not carry over (another process, files out of order, or a runtime that numbers afresh, as Bun does)'
      : 'These dumps’ ids do not identify an object from one dump to the next';
    return [
      ...(this.survivors ? [] : [`${why}, so only counts and sizes are compared.`]),
      ...(exactSizes ? [] : ['Sizes are estimates.']),
    ];
  }
}

function without(nodes: Int32Array, marks: Uint8Array): Int32Array {
  return select(nodes, (node) => !marks[node]);
}

/** By class, the instances that are not marked. */
function sumByClass({ dump, instances }: DumpIndex, marks: Uint8Array): Amount[] {
  return dump.classNames.map((_, index) => {
    const nodes = without(bucket(instances, index), marks);
    return { count: nodes.length, bytes: nodes.reduce((sum, node) => sum + dump.shallowSize[node], 0) };
  });
}
