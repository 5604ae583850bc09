import { EdgeKind } from '../../graph/object-graph';
import { EdgeRole, isNumbered } from '../dump';
import type { JsonScanner } from '../json/scanner';
import type { StringTable } from '../json/string-table';
import { DumpError } from '../reader';
import type { Layout } from './meta';

const MAX_UINT32 = 2 ** 32 - 1;

export interface NodeTable {
  /** By node, an index into `typeNames`. */
  readonly nodeType: Uint8Array;
  readonly typeNames: readonly string[];
  readonly nodeName: Uint32Array;
  readonly idLow: Uint32Array;
  readonly idHigh?: Uint32Array;
  readonly shallowSize: Float64Array;
  readonly firstEdge: Int32Array;
  readonly detachedness: Uint8Array;
}

export interface EdgeTable {
  readonly edgeTarget: Int32Array;
  readonly edgeKind: Uint8Array;
  readonly edgeRole: Uint8Array;
  readonly edgeName: Uint32Array;
}

/** A snapshot as its file has it. */
export interface Snapshot extends NodeTable, EdgeTable {
  readonly nodeCount: number;
  readonly strings: StringTable;
}

/** Any other type, "weak" among them, is taken for one of V8's own that has a name. */
const ROLES = new Map([
  ['context', EdgeRole.Variable],
  ['element', EdgeRole.Element],
  ['property', EdgeRole.Property],
  ['hidden', EdgeRole.Hidden],
  ['shortcut', EdgeRole.Shortcut],
]);

function wrongCount(things: string, claimed: number, found: number | 'more', json: JsonScanner): DumpError {
  return new DumpError(`the header counts ${claimed} ${things}, but "${things}" has ${found}`, json.offset);
}

export async function readNodes(json: JsonScanner, layout: Layout): Promise<NodeTable> {
  const { count, width, column, typeNames } = layout.nodes;
  const nodeType = new Uint8Array(count);
  const nodeName = new Uint32Array(count);
  const idLow = new Uint32Array(count);
  const shallowSize = new Float64Array(count);
  const firstEdge = new Int32Array(count + 1);
  const detachedness = new Uint8Array(count);
  let idHigh: Uint32Array | undefined;
  let filled = 0;

  await json.rows(width, (values, length) => {
    if (filled + length / width > count) throw wrongCount('nodes', count, 'more', json);
    const { type: typeAt, name: nameAt, id: idAt, self_size: sizeAt, edge_count: edgesAt } = column;
    let node = filled;
    for (let row = 0; row < length; row += width, node++) {
      const type = values[row + typeAt];
      const name = values[row + nameAt];
      const id = values[row + idAt];
      const size = values[row + sizeAt];
      const edgesEnd = firstEdge[node] + values[row + edgesAt];
      if (type >= typeNames.length) throw new DumpError(`node ${node} has type ${type}, which the header lacks`);
      if (name > MAX_UINT32 || id > Number.MAX_SAFE_INTEGER || size > Number.MAX_SAFE_INTEGER) {
        throw new DumpError(`node ${node} has a name, id or size that is too large to be one`);
      }
      if (edgesEnd > layout.edges.count) {
        throw new DumpError(`the nodes up to node ${node} have more edges than the header's ${layout.edges.count}`);
      }
      nodeType[node] = type;
      nodeName[node] = name;
      idLow[node] = id;
      if (id > MAX_UINT32) (idHigh ??= new Uint32Array(count))[node] = id / 2 ** 32;
      shallowSize[node] = size;
      firstEdge[node + 1] = edgesEnd;
      if (layout.detachedness >= 0) detachedness[node] = values[row + layout.detachedness];
    }
    filled = node;
  });
  if (filled < count) throw wrongCount('nodes', count, filled, json);
  if (firstEdge[count] < layout.edges.count) {
    throw new DumpError(`the header counts ${layout.edges.count} edges, but the nodes have ${firstEdge[count]}`);
  }
  return { nodeType, typeNames, nodeName, idLow, idHigh, shallowSize, firstEdge, detachedness };
}

export async function readEdges(json: JsonScanner, { nodes, edges }: Layout): Promise<EdgeTable> {
  const { count, width, column, typeNames } = edges;
  const roles = Uint8Array.from(typeNames, (type) => ROLES.get(type) ?? EdgeRole.Internal);
  const kinds = Uint8Array.from(typeNames, (type) => (type === 'weak' ? EdgeKind.Weak : EdgeKind.Strong));
  const edgeTarget = new Int32Array(count);
  const edgeKind = new Uint8Array(count);
  const edgeRole = new Uint8Array(count);
  const edgeName = new Uint32Array(count);
  let filled = 0;

  await json.rows(width, (values, length) => {
    if (filled + length / width > count) throw wrongCount('edges', count, 'more', json);
    const { type: typeAt, name_or_index: nameAt, to_node: targetAt } = column;
    const { count: nodeCount, width: nodeWidth } = nodes;
    let edge = filled;
    for (let row = 0; row < length; row += width, edge++) {
      const type = values[row + typeAt];
      const name = values[row + nameAt];
      const target = values[row + targetAt] / nodeWidth;
      if (type >= roles.length) throw new DumpError(`edge ${edge} has type ${type}, which the header lacks`);
      if (name > MAX_UINT32) throw new DumpError(`edge ${edge} has a name or index that is too large to be one`);
      if (target >= nodeCount || (target | 0) !== target) {
        throw new DumpError(`edge ${edge} leads to place ${values[row + targetAt]} in "nodes", where no node starts`);
      }
      edgeTarget[edge] = target;
      edgeKind[edge] = kinds[type | 0];
      edgeRole[edge] = roles[type | 0];
      edgeName[edge] = name;
    }
    filled = edge;
  });
  if (filled < count) throw wrongCount('edges', count, filled, json);
  return { edgeTarget, edgeKind, edgeRole, edgeName };
}

/** The strings come last, so names can be checked only then. */
export function checkNames({ nodeName, edgeName, edgeRole, strings: { length } }: Snapshot): void {
  const fault = (what: string, name: number): DumpError =>
    new DumpError(`${what} is named by string ${name}, but there are only ${length} strings`);
  for (let node = 0; node < nodeName.length; node++) {
    if (nodeName[node] >= length) throw fault(`node ${node}`, nodeName[node]);
  }
  for (let edge = 0; edge < edgeName.length; edge++) {
    if (edgeName[edge] >= length && !isNumbered(edgeRole[edge])) throw fault(`edge ${edge}`, edgeName[edge]);
  }
}
