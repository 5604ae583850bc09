// From a path's edges to the steps that a programmer would name.
import type { PathStep, RetainingPath } from '../../../protocol/dump';
import { formatCount } from '../../../protocol/format';
import { NO_NODE, ROOT_NODE } from '../../graph/object-graph';
import { type Dump, EdgeRole, isNumbered, nameOfEdge, NodeFlag } from '../dump';
import { DICTIONARY_SIZE, element, type Hop, isEphemeron, type Link, type Words } from './dialect';
import type { DumpIndex } from './dump-index';
import { classNameOf, kindOf, labelOf, objectOf, shorten } from './objects';
import { Shape, wordShape } from './path-shape';
import { type Edges, partnerOf, shortestPath } from './shortest-path';

/** Of a longer path, half of this is shown at each end. */
const MAX_STEPS = 24;
const MAX_FOLDED = 4;
const GAP: Words = { via: '…', where: '' };

/** Like links in a row. The last of them is the path's edges from `start` up to `end`. */
interface Run {
  start: number;
  end: number;
  repeats: number;
  /** Stands for unlike links that are left out. */
  readonly isGap?: boolean;
  /** In place of the link's own. */
  readonly words?: Words;
}

export interface WordedPath extends RetainingPath {
  /** Its text with no indexes, keys or lengths of lists. */
  readonly shape: string;
}

export function wordPath(index: DumpIndex, edges: Edges): WordedPath {
  const { dump } = index;
  const folded = fold(index, edges);
  const object = objectOf(index, folded.origin);
  const steps: PathStep[] = [
    { via: '', sentence: `${object.label} is a root${rootReason(index, edges, folded.origin)}`, object, folded: [] },
  ];
  let shape = new Shape<string>();
  for (const run of folded.runs) {
    const link = linkOf(dump, edges, run);
    const words = run.words ?? wordLink(index, link);
    steps.push(stepOf(index, steps.at(-1)!, link, words, run));
    // What is left out of a walk through a tree is taken for more of the same.
    if (run.isGap && shape.loops) continue;
    const sort = `${dump.nodeClass[dump.edgeTarget[edges[run.end - 1]]]} ${words.general ?? words.via}`;
    shape = shape.extend(sort, !words.general);
    if (run.repeats > 1 && !run.isGap) shape = shape.extend(sort, !words.general || run.repeats > 2);
  }
  const parts = wordShape(shape, (sort) => sort.replace(/^\d+ /, ''));
  return {
    text: pathText(index, edges, folded),
    steps,
    shape: parts.length > 0 ? [object.label, ...parts].join(' → ') : 'being a root',
  };
}

function rootReason({ dump, dialect }: DumpIndex, [edge]: Edges, origin: number): string {
  if (dump.edgeTarget[edge] !== origin || kindOf(dump, origin) === 'root') return '';
  if (dump.edgeRole[edge] === EdgeRole.Internal) return ` (${dialect.rootReason?.(edge) ?? nameOfEdge(dump, edge)})`;
  return dialect.unexplainedRoot && !dump.programRoots?.includes(origin) ? `, or ${dialect.unexplainedRoot}` : '';
}

export function pathText(index: DumpIndex, edges: Edges, { origin, runs } = fold(index, edges)): string {
  const vias = runs.map((run) => {
    const { via } = run.words ?? wordLink(index, linkOf(index.dump, edges, run));
    return run.repeats > 1 ? `${via} ×${formatCount(run.repeats)}` : via;
  });
  return [labelOf(index.dump, origin), ...vias].join(' → ');
}

/** The link that a path ends with. */
export function lastLink({ dump, dialect }: DumpIndex, edges: Edges): Link {
  let start = edges.length - 1;
  while (start > 0 && dialect.isPlumbing(dump.edgeTarget[edges[start - 1]])) start--;
  return linkOf(dump, edges, { start, end: edges.length });
}

function linkOf({ edgeTarget }: Dump, edges: Edges, { start, end }: Pick<Run, 'start' | 'end'>): Link {
  const hopAt = (at: number): Hop => ({ holder: at === 0 ? ROOT_NODE : edgeTarget[edges[at - 1]], edge: edges[at] });
  // The middle of a long one, such as the nodes of a linked list, says nothing.
  const length = Math.min(end - start, MAX_FOLDED + 1);
  return Array.from({ length }, (_, offset) => hopAt(offset === length - 1 ? end - 1 : start + offset));
}

function fold({ dump, dialect }: DumpIndex, edges: Edges): { origin: number; runs: Run[] } {
  const { edgeTarget, edgeRole, edgeName, nodeClass, nodeFlags } = dump;
  let start = edges.length > 0 && !dialect.isPlumbing(edgeTarget[edges[0]]) ? 1 : 0;
  while (start > 0 && start < edges.length && nodeFlags[edgeTarget[edges[start]]] & NodeFlag.Synthetic) start++;
  const firstObject = edges.findIndex((edge, at) => at >= start && !dialect.isPlumbing(edgeTarget[edge]));
  if (firstObject >= 0 && dialect.leadsToGlobal?.(edges[firstObject])) start = firstObject + 1;
  const origin = start === 0 ? ROOT_NODE : edgeTarget[edges[start - 1]];

  const areAlike = (a: number, b: number): boolean =>
    edgeRole[a] === edgeRole[b] && edgeName[a] === edgeName[b] && nodeClass[edgeTarget[a]] === nodeClass[edgeTarget[b]];
  const runs: Run[] = [];
  for (let at = start + 1; at < edges.length && runs.length === 0; at++) {
    const words = dialect.wordOpening?.(edges[at - 1], edges[at]);
    if (words) runs.push({ start, end: (start = at + 1), repeats: 1, words });
  }
  for (let end = start + 1; end <= edges.length; end++) {
    if (end < edges.length && dialect.isPlumbing(edgeTarget[edges[end - 1]])) continue;
    const last: Run | undefined = runs[runs.length - 1];
    if (last && !last.words && last.end - last.start === end - start && areAlike(edges[last.end - 1], edges[end - 1])) {
      last.start = start;
      last.end = end;
      last.repeats++;
    } else runs.push({ start, end, repeats: 1 });
    start = end;
  }
  if (runs.length <= MAX_STEPS + 1) return { origin, runs };
  const middle = runs.slice(MAX_STEPS / 2, -MAX_STEPS / 2);
  const repeats = middle.reduce((sum, run) => sum + run.repeats, 0);
  const gap = { ...middle.at(-1)!, repeats, isGap: true, words: GAP };
  return { origin, runs: [...runs.slice(0, MAX_STEPS / 2), gap, ...runs.slice(-MAX_STEPS / 2)] };
}

function stepOf(
  index: DumpIndex,
  previous: PathStep,
  link: Link,
  { via, where }: Words,
  { repeats, isGap }: Run,
): PathStep {
  const last = link.at(-1)!;
  const object = objectOf(index, index.dump.edgeTarget[last.edge]);
  const times = formatCount(repeats);
  if (isGap) return { via, sentence: `${times} more references lead to ${object.label}`, object, folded: [], repeats };
  const partner = partnerOf(index, last);
  const other = partner === NO_NODE ? undefined : visibleEnd(index, partner);
  // `link` is the last of the run, whose holder may be of another class than the first's.
  const holder = repeats > 1 ? previous.object.label : labelOf(index.dump, link[0].holder);
  const script = index.dialect.scriptOfAnonymous?.(index.dump.edgeTarget[last.edge]);
  const sentence = [
    `${holder} holds ${object.label}${script ? `, from ${shortenPath(script)},` : ''} ${where}`,
    repeats > 1 ? `, and so on, ${times} times in a row` : '',
    other ? `, while that map is alive too (${pathText(index, other.edges)})` : '',
  ].join('');
  return {
    via,
    sentence,
    object,
    folded: link.slice(1).map(({ holder }) => objectOf(index, holder)),
    ...(repeats > 1 && { repeats }),
    ...(other && { alsoNeeds: objectOf(index, other.node) }),
  };
}

/** A file's name and its folder, since many are called index.js. */
function shortenPath(path: string): string {
  return shorten(path.split(/[\\/]/).slice(-2).join('/'));
}

/** The node itself, or for a piece of plumbing the object that it belongs to. */
export function visibleEnd(index: DumpIndex, node: number): { node: number; edges: Edges } {
  const all = shortestPath(index, node);
  const edges = all.subarray(
    0,
    all.findLastIndex((edge) => !index.dialect.isPlumbing(index.dump.edgeTarget[edge])) + 1,
  );
  return { node: index.dump.edgeTarget[edges.at(-1)!] ?? ROOT_NODE, edges };
}

export function wordLink(index: DumpIndex, link: Link): Words {
  const { dump, dialect } = index;
  const last = link.at(-1)!;
  if (isEphemeron(dump, last.edge)) return wordEphemeron(index, last);
  const own = dialect.word(link);
  if (own) return own;
  const fromRoots = kindOf(dump, link[0].holder) === 'root';
  if (dump.edgeRole[last.edge] === EdgeRole.Variable && nameOfEdge(dump, last.edge) !== '')
    return variable(shorten(nameOfEdge(dump, last.edge)), link, dump);
  if (!fromRoots && link.length === 1 && dump.edgeRole[last.edge] <= EdgeRole.Element) return wordSlot(dump, last);
  const names = link.flatMap(({ edge }) => (isNumbered(dump.edgeRole[edge]) ? [] : [nameOfEdge(dump, edge)]));
  const listed = shorten(
    names
      .map((name) => name.replace(/^\d+( \/ |$)/, ''))
      .filter(Boolean)
      .join(', '),
  );
  return {
    via: listed ? `(${listed})` : '(internal)',
    where: `${fromRoots ? 'for the runtime' : 'through the runtime’s internals'}${listed && ` (${listed})`}`,
    action: `clear ${listed || 'the reference'} in`,
  };
}

function variable(name: string, link: Link, dump: Dump): Words {
  const isCaptured = link.length > 1 && kindOf(dump, link[0].holder) === 'function';
  return {
    via: `variable ${name}`,
    where: `in the ${isCaptured ? 'captured ' : ''}variable ${name}`,
    action: `clear the variable ${name}, ${isCaptured ? 'in a scope captured by' : 'held by'}`,
  };
}

function wordSlot(dump: Dump, hop: Hop): Words {
  const name = shorten(nameOfEdge(dump, hop.edge));
  if (dump.edgeRole[hop.edge] === EdgeRole.Element) return element(name);
  return {
    via: /^[#\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) ? `.${name}` : `["${name}"]`,
    ...(isDictionaryEntry(dump, hop) && { general: '.*' }),
    where: `in its property ${name}`,
    action: `clear the property ${name} of`,
  };
}

/** Whether a property's name is more likely data than code: the object is plain and large, and a neighbour is like it. */
export function isDictionaryEntry(dump: Dump, { holder, edge }: Hop): boolean {
  const { firstEdge, edgeRole, edgeTarget, nodeClass, nodeFlags } = dump;
  if (firstEdge[holder + 1] - firstEdge[holder] < DICTIONARY_SIZE || classNameOf(dump, holder) !== 'Object')
    return false;
  const [start, end, target] = [firstEdge[holder], firstEdge[holder + 1], edgeTarget[edge]];
  const isLike = (other: number): boolean =>
    other >= start &&
    other < end &&
    edgeRole[other] === EdgeRole.Property &&
    nodeClass[edgeTarget[other]] === nodeClass[target];
  return !(nodeFlags[target] & NodeFlag.Function) && (isLike(edge - 1) || isLike(edge + 1));
}

function wordEphemeron(index: DumpIndex, hop: Hop): Words {
  const partner = partnerOf(index, hop);
  if (index.dump.edgeRole[hop.edge] === EdgeRole.ValueOfKey) {
    const where = 'by being its key in a WeakMap';
    return { via: 'its WeakMap value', where, action: 'delete the WeakMap entry whose key is' };
  }
  const key = partner === NO_NODE ? 'a key' : `the key ${labelOf(index.dump, partner)}`;
  return { via: `value for ${key}`, general: 'value', where: `as the value for ${key}`, action: `delete ${key} from` };
}
