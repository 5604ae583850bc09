import type { Answering, ClassOrder, ClassRow, DumpRequests } from '../../../protocol/dump';
import { formatCount } from '../../../protocol/format';
import { NO_NODE, ROOT_NODE } from '../../graph/object-graph';
import { finish } from '../../work';
import type { Analysis } from '../analysis';
import { nameOfNode } from '../dump';
import { addressOfNode, nodeWithId } from '../node-ids';
import { classFrom, containing, nodeFrom, pageOf, QuestionError, wholeNumber } from './arguments';
import { bucket } from './buckets';
import { cutFor } from './cut';
import { type DumpIndex, indexDump } from './dump-index';
import { Holding } from './holding';
import type { Job } from './job';
import { fileIdOf, labelOf, objectOf } from './objects';
import { groupByPath, largestGroups, Routes } from './path-groups';
import { explainStatus, retainingPaths, statusOf } from './paths';
import { referencesOf, retainersOf } from './references';
import { Search } from './search';
import { SizeMap } from './size-map';

type Args<Name extends keyof DumpRequests> = DumpRequests[Name]['args'];
type Result<Name extends keyof DumpRequests> = DumpRequests[Name]['result'];

export const MAX_PATHS = 100;

const TITLES = { v8: 'V8 heap snapshot', jsc: 'JavaScriptCore heap snapshot', hprof: 'HPROF heap dump' };

const ORDERS: Record<ClassOrder, (a: ClassRow, b: ClassRow) => number> = {
  retainedSize: (a, b) => b.retainedSize - a.retainedSize,
  shallowSize: (a, b) => b.shallowSize - a.shallowSize,
  count: (a, b) => b.count - a.count,
  name: (a, b) => a.name.localeCompare(b.name, 'en'),
};

/** Answers each request about one dump. A question that it cannot answer fails with a QuestionError. */
export class DumpAnswers implements Answering<DumpRequests> {
  readonly index: DumpIndex;
  readonly routes: Routes;
  private readonly sizeMap: SizeMap;
  private holding?: Holding;
  private lastSearch?: Search;

  constructor(analysis: Analysis) {
    this.index = indexDump(analysis);
    this.routes = new Routes(this.index);
    this.sizeMap = new SizeMap(this.index);
  }

  overview(): Result<'overview'> {
    const { dump, classes, retainedSize, unreached } = this.index;
    const { format, capabilities, caveats, nodeCount, firstEdge } = dump;
    return {
      ...{ format, title: TITLES[format], capabilities, caveats, nodeCount, unreached },
      edgeCount: firstEdge[nodeCount],
      classCount: classes.filter(({ count }) => count > 0).length,
      totalSize: retainedSize[ROOT_NODE],
      root: String(ROOT_NODE),
    };
  }

  classes({ order = 'retainedSize', filter, ...paging }: Args<'classes'>): Result<'classes'> {
    if (!Object.hasOwn(ORDERS, order)) throw new QuestionError(`classes cannot be ordered by ${order}`);
    const matches = containing(filter);
    const rows = this.index.classes.filter(({ name, count }) => count > 0 && matches(name));
    return pageOf(rows.sort(ORDERS[order]), paging, (row) => row);
  }

  instances(args: Args<'instances'>): Result<'instances'> {
    const nodes = args.class === undefined ? this.index.bySize : this.instancesOf(args.class);
    return pageOf(nodes, args, (node) => objectOf(this.index, node));
  }

  map(args: Args<'map'>): Result<'map'> {
    return this.sizeMap.level(args);
  }

  search(args: Args<'search'>): Result<'search'> {
    const text = args.text.trim();
    if (this.lastSearch?.text !== text) this.lastSearch = new Search(this.index, text);
    return this.lastSearch.answer(args);
  }

  object(args: Args<'object'>): Result<'object'> {
    const { index } = this;
    const { dump, dominator, retainers } = index;
    const node = 'object' in args ? nodeFrom(dump, args.object) : this.nodeWithFileId(args.fileId);
    const [object, address, status] = [objectOf(index, node), addressOfNode(dump, node), statusOf(index, node)];
    const hasText = object.kind === 'string' && dump.capabilities.stringContents;
    return {
      ...object,
      ...(address && { address }),
      ...(hasText && { text: nameOfNode(dump, node) }),
      ...(node !== ROOT_NODE && { dominator: objectOf(index, dominator[node]) }),
      referenceCount: dump.firstEdge[node + 1] - dump.firstEdge[node],
      retainerCount: retainers.first[node + 1] - retainers.first[node],
      notes: [
        ...(status === 'held' ? [] : [explainStatus(index, node, status)]),
        ...(object.kind === 'string' && !hasText ? ['This dump does not record the text of strings.'] : []),
        ...(dump.capabilities.exactSizes ? [] : ['Its sizes are estimates.']),
      ],
    };
  }

  references(args: Args<'references'>): Result<'references'> {
    return referencesOf(this.index, nodeFrom(this.index.dump, args.object), args);
  }

  retainers(args: Args<'retainers'>): Result<'retainers'> {
    return retainersOf(this.index, nodeFrom(this.index.dump, args.object), args);
  }

  paths({ object, count = 5 }: Args<'paths'>): Result<'paths'> {
    return retainingPaths(this.index, nodeFrom(this.index.dump, object), wholeNumber('count', count, MAX_PATHS));
  }

  classPaths({ class: id, count = 5 }: Args<'classPaths'>): Result<'classPaths'> {
    const grouping = groupByPath(this.routes, this.instancesOf(id));
    return largestGroups(this.index, grouping, wholeNumber('count', count, MAX_PATHS));
  }

  cut(subject: Args<'cut'>): Result<'cut'> {
    return finish(this.cutting(subject));
  }

  cutting(subject: Args<'cut'>): Job<Result<'cut'>> {
    const { dump } = this.index;
    const nodes = 'object' in subject ? Int32Array.of(nodeFrom(dump, subject.object)) : this.instancesOf(subject.class);
    const name =
      'class' in subject && nodes.length !== 1
        ? `the ${formatCount(nodes.length)} instances of ${dump.classNames[classFrom(dump, subject.class)]}`
        : `${labelOf(dump, nodes[0])} ${fileIdOf(dump, nodes[0])}`;
    return cutFor((this.holding ??= new Holding(this.index)), nodes, name);
  }

  private instancesOf(id: string): Int32Array {
    return bucket(this.index.instances, classFrom(this.index.dump, id));
  }

  private nodeWithFileId(fileId: string): number {
    const node = nodeWithId(this.index.dump, fileId.trim());
    if (node === NO_NODE) throw new QuestionError(`this dump has no object with the id ${fileId}`);
    return node;
  }
}
