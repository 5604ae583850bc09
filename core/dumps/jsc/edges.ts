import { ROOT_NODE } from '../../graph/object-graph';
import { type Dump, EdgeRole } from '../dump';
import { ABSENT, type IdIndex } from '../id-index';
import { listOf, type Names } from '../names';
import { DumpError } from '../reader';
import type { Snapshot } from './tables';

type Edges = Pick<Dump, 'firstEdge' | 'edgeTarget' | 'edgeRole' | 'edgeName'>;

/** Any other type is taken for "Internal", which has no name. */
const ROLES = new Map([
  ['Property', EdgeRole.Property],
  ['Index', EdgeRole.Element],
  ['Variable', EdgeRole.Variable],
]);

/** Each node's edges, those with names first so that a path takes one of them if it can. Overwrites the snapshot's. */
export function linkEdges({ nodes, edges, edgeTypes, edgeNames }: Snapshot, ids: IdIndex): Edges {
  const { from, to, type, extra } = edges;
  const [nodeCount, count] = [nodes.id.length, from.length];
  const roles = Uint8Array.from(listOf(edgeTypes), (name) => ROLES.get(name) ?? EdgeRole.Hidden);
  const nodeOf = (id: number, edge: number): number => {
    const node = ids.find(id);
    if (node === ABSENT) throw new DumpError(`edge ${edge} has an end at the id ${id}, which no node has`);
    return node;
  };

  const firstEdge = new Int32Array(nodeCount + 1);
  for (let edge = 0; edge < count; edge++) {
    if (type[edge] >= roles.length) throw new DumpError(`edge ${edge} has type ${type[edge]}, which "edgeTypes" lacks`);
    const role: EdgeRole = roles[type[edge]];
    if ((role === EdgeRole.Property || role === EdgeRole.Variable) && extra[edge] >= edgeNames.length) {
      throw new DumpError(`edge ${edge} has name ${extra[edge]}, which "edgeNames" lacks`);
    }
    from[edge] = nodeOf(from[edge], edge);
    to[edge] = nodeOf(to[edge], edge);
    firstEdge[from[edge] + 1]++;
  }
  for (let node = 0; node < nodeCount; node++) firstEdge[node + 1] += firstEdge[node];

  const [edgeTarget, edgeRole, edgeName] = [new Int32Array(count), new Uint8Array(count), new Uint32Array(count)];
  const next = firstEdge.slice();
  for (const hidden of [false, true]) {
    for (let edge = 0; edge < count; edge++) {
      const role: EdgeRole = roles[type[edge]];
      if ((role === EdgeRole.Hidden) !== hidden) continue;
      const place = next[from[edge]]++;
      edgeTarget[place] = to[edge];
      edgeRole[place] = role;
      edgeName[place] = hidden ? 0 : extra[edge];
    }
  }
  return withoutRepeats({ firstEdge, edgeTarget, edgeRole, edgeName });
}

/** The collector reports a cell's edges each time that it visits the cell, and a cut would count them all. */
function withoutRepeats({ firstEdge, edgeTarget, edgeRole, edgeName }: Edges): Edges {
  let most = 1;
  for (let node = 1; node < firstEdge.length; node++) most = Math.max(most, firstEdge[node] - firstEdge[node - 1]);
  const bits = Math.min(Math.ceil(Math.log2(most)) + 1, 31);
  /** Edges that are kept. One of an earlier node counts as an empty slot. */
  const slots = new Int32Array(2 ** bits).fill(-1);
  let kept = 0;
  for (let node = 0, edge = 0; node < firstEdge.length - 1; node++) {
    const start = kept;
    for (const end = firstEdge[node + 1]; edge < end; edge++) {
      const [target, role, name] = [edgeTarget[edge], edgeRole[edge], edgeName[edge]];
      let slot = Math.imul(target ^ Math.imul(name, 0x85ebca6b), 0x9e3779b1) >>> (32 - bits);
      for (let seen = slots[slot]; seen >= start; seen = slots[slot]) {
        if (edgeTarget[seen] === target && edgeName[seen] === name && edgeRole[seen] === role) break;
        slot = (slot + 1) & (slots.length - 1);
      }
      if (slots[slot] >= start) continue;
      slots[slot] = kept;
      edgeTarget[kept] = target;
      edgeRole[kept] = role;
      edgeName[kept++] = name;
    }
    firstEdge[node] = start;
  }
  firstEdge[firstEdge.length - 1] = kept;
  return {
    firstEdge,
    edgeTarget: edgeTarget.subarray(0, kept),
    edgeRole: edgeRole.subarray(0, kept),
    edgeName: edgeName.subarray(0, kept),
  };
}

/** Names the root's edges by the reasons that a GCDebugging snapshot gives. `names` start at `firstName` in the strings. */
export function nameRoots(
  { roots, labels }: Snapshot,
  ids: IdIndex,
  edges: Edges,
  names: Names,
  firstName: number,
): void {
  if (!roots) return;
  const reasonOf = new Uint32Array(edges.firstEdge.length);
  roots.id.forEach((id, root) => {
    const node = ids.find(id);
    const reasons = [labels.at(roots.reason[root]), labels.at(roots.reachability[root])];
    if (reasons.includes(undefined)) throw new DumpError(`root ${root} has a reason that "labels" lacks`);
    // The builder lists the roots among the cells that its client had it leave out, too.
    const text = reasons.filter(Boolean).join(': ');
    if (node !== ABSENT && text) reasonOf[node] = 1 + names.indexOf(text);
  });
  for (let edge = edges.firstEdge[ROOT_NODE]; edge < edges.firstEdge[ROOT_NODE + 1]; edge++) {
    const reason = reasonOf[edges.edgeTarget[edge]];
    if (reason === 0) continue;
    edges.edgeRole[edge] = EdgeRole.Internal;
    edges.edgeName[edge] = firstName + reason - 1;
  }
}
