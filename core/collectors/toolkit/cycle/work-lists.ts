import { NULL } from '../../../heap/address';
import type { WorkItem, WorkListView } from '../../view';
import { EDGE_INTS } from './edge-packets';
import type { ParallelCollector } from './parallel-collector';

/** The work is slots, not objects. It passes from the packets to a worker's hand, and comes back by way of a scan. */
export function workListsOf(plan: ParallelCollector): WorkListView[] {
  const { packets, workers } = plan;
  const edgeAt = (edges: ArrayLike<number>, offset: number): WorkItem =>
    edges[offset] === NULL
      ? { root: plan.roots[edges[offset + 1]] }
      : { object: edges[offset], slot: edges[offset + 1] };
  const inHand = workers.flatMap(({ edges }) => [...edges.view()]);
  const nodes = workers.flatMap(({ nodes }) => [...nodes.view()]);
  return [
    {
      name: 'waiting slots',
      note: 'The slots in the packets that wait for a worker.',
      length: packets.edges.length / EDGE_INTS,
      at: (index) => edgeAt(packets.edges.items, packets.offsetOf(index)),
    },
    {
      name: 'packet in hand',
      note: 'Every slot of the packets that the workers are processing, done or not.',
      length: inHand.length / EDGE_INTS,
      at: (index) => edgeAt(inHand, index * EDGE_INTS),
    },
    {
      name: 'to scan',
      note: 'Copied or marked objects, whose slots become new packets when the packet in hand is done.',
      length: nodes.length,
      at: (index) => ({ object: nodes[index] }),
    },
  ];
}
