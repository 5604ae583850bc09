import type { Amount, ClassRow } from '../../../protocol/dump';
import { ROOT_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { UNREACHED } from '../distances';
import { NodeFlag } from '../dump';
import { bucket, type Buckets, distribute, largestFirst } from './buckets';
import type { Dialect } from './dialect';
import { javaDialect } from './java-dialect';
import { jscDialect } from './jsc-dialect';
import { v8Dialect } from './v8-dialect';

/** An analysis, with the orders that let a view be answered without a pass over the heap. */
export interface DumpIndex extends Analysis {
  readonly dialect: Dialect;
  /** The objects, without the root and its groups, by retained size. */
  readonly bySize: Int32Array;
  /** By class, in the same order. */
  readonly instances: Buckets;
  /** By dominator; within that by class, and then by retained size. */
  readonly children: Buckets;
  /** By class. One that has only groups of roots has a count of 0. */
  readonly classes: readonly ClassRow[];
  readonly unreached: Amount;
}

const DIALECTS = { v8: v8Dialect, jsc: jscDialect, hprof: javaDialect };

export function indexDump(analysis: Analysis): DumpIndex {
  const { dump, dominator, retainedSize } = analysis;
  const { bySize, groups } = splitOffGroups(largestFirst(retainedSize), dump.nodeFlags);
  const instances = distribute(bySize, dump.nodeClass, dump.classNames.length);
  const allButRoot = new Int32Array(groups.length + bySize.length);
  allButRoot.set(groups);
  allButRoot.set(instances.items, groups.length);
  const children = distribute(allButRoot, dominator, dump.nodeCount);
  const dialect = DIALECTS[dump.format](analysis);
  return { ...analysis, dialect, bySize, instances, children, ...sumUp(analysis, instances, children) };
}

function splitOffGroups(nodes: Int32Array, nodeFlags: Uint8Array): { bySize: Int32Array; groups: number[] } {
  const groups: number[] = [];
  let kept = 0;
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    if (node === ROOT_NODE) continue;
    if (nodeFlags[node] & NodeFlag.Synthetic) groups.push(node);
    else nodes[kept++] = node;
  }
  return { bySize: nodes.subarray(0, kept), groups };
}

function sumUp(analysis: Analysis, instances: Buckets, children: Buckets): Pick<DumpIndex, 'classes' | 'unreached'> {
  const { nodeCount, nodeClass, nodeFlags, shallowSize, classNames } = analysis.dump;
  const shallow = new Float64Array(classNames.length);
  const isVisible = new Uint8Array(classNames.length);
  const unreached = { count: 0, bytes: 0 };
  for (let node = ROOT_NODE + 1; node < nodeCount; node++) {
    if (nodeFlags[node] & NodeFlag.Synthetic) continue;
    shallow[nodeClass[node]] += shallowSize[node];
    if (!(nodeFlags[node] & NodeFlag.Internal)) isVisible[nodeClass[node]] = 1;
    if (analysis.distance[node] !== UNREACHED) continue;
    unreached.count++;
    unreached.bytes += shallowSize[node];
  }
  const retained = retainedByClass(analysis, children);
  const classes = classNames.map((name, index) => ({
    id: String(index),
    name,
    count: bucket(instances, index).length,
    shallowSize: shallow[index],
    retainedSize: retained[index],
    internal: !isVisible[index],
  }));
  return { classes, unreached };
}

/** An instance that another of its class dominates is counted already. */
function retainedByClass({ dump, retainedSize }: Analysis, { first, items }: Buckets): Float64Array {
  const { nodeCount, nodeClass, nodeFlags, classNames } = dump;
  const sums = new Float64Array(classNames.length);
  const isOpen = new Uint8Array(classNames.length);
  /** A node to visit, or the complement of a class to close. */
  const stack = new Int32Array(nodeCount + classNames.length);
  for (let depth = 1; depth > 0;) {
    const node = stack[--depth];
    if (node < 0) {
      isOpen[~node] = 0;
      continue;
    }
    const own = nodeClass[node];
    if (!isOpen[own] && node !== ROOT_NODE && !(nodeFlags[node] & NodeFlag.Synthetic)) {
      sums[own] += retainedSize[node];
      isOpen[own] = 1;
      stack[depth++] = ~own;
    }
    for (let at = first[node], end = first[node + 1]; at < end; at++) stack[depth++] = items[at];
  }
  return sums;
}
