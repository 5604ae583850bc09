import { analyze } from '../../core/dumps/analysis';
import { DumpAnswers } from '../../core/dumps/answers/dump-answers';
import { nameOfEdge, nameOfNode } from '../../core/dumps/dump';
import { addressOfNode, idOfNode } from '../../core/dumps/node-ids';
import { readDump } from '../../core/dumps/read-dump';

export const read = (bytes, chunkSize?) => readDump(inputOf(Buffer.from(bytes), chunkSize));

export const answersOf = async (bytes) => new DumpAnswers(await analyze(await read(bytes)));

/** All that a dump says, as plain values. */
export function contentsOf(dump) {
  return Array.from({ length: dump.nodeCount }, (_, node) => ({
    ...{ id: idOfNode(dump, node), address: addressOfNode(dump, node), name: nameOfNode(dump, node) },
    ...{ class: dump.classNames[dump.nodeClass[node]], size: dump.shallowSize[node], flags: dump.nodeFlags[node] },
    edges: Array.from(dump.edgeTarget.subarray(dump.firstEdge[node], dump.firstEdge[node + 1]), (target, at) => {
      const edge = dump.firstEdge[node] + at;
      return { target, name: nameOfEdge(dump, edge), role: dump.edgeRole[edge], kind: dump.edgeKind[edge] };
    }),
  }));
}

/** Bytes that are already in memory. */
export function inputOf(bytes: Uint8Array, chunkSize = bytes.length) {
  return {
    maxBytes: bytes.length,
    async *chunks() {
      for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
    },
  };
}
