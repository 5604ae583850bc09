import type { Box, GraphNode } from '../../../protocol/graph';

const DIRECTIONS: Readonly<Record<string, readonly [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How much worse it is to lie to one side than to lie further on. */
const ASIDE = 2;

type Placed = Pick<GraphNode, 'box'>;

/** Where a key leads: an arrow to the nearest node that way, and the others through the list. */
export function nodeAfter<Node extends Placed>(
  nodes: readonly Node[],
  from: Node | undefined,
  key: string,
): Node | undefined {
  if (key === 'Home') return nodes[0];
  if (key === 'End') return nodes.at(-1);
  if (key === 'PageDown' || key === 'PageUp')
    return from ? (nodes[nodes.indexOf(from) + (key === 'PageDown' ? 1 : -1)] ?? from) : nodes[0];
  if (!(key in DIRECTIONS)) return undefined;
  if (from === undefined) return nodes[0];
  const cost = ({ box }: Node): number => costOfReaching(from.box, box, DIRECTIONS[key]);
  return nodes.reduce((best, node) => (cost(node) < cost(best) ? node : best), from);
}

function costOfReaching(from: Box, to: Box, [x, y]: readonly [number, number]): number {
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  const down = to.y + to.height / 2 - (from.y + from.height / 2);
  const ahead = across * x + down * y;
  const clear = (x === 0 ? from.height + to.height : from.width + to.width) / 2;
  return ahead < clear ? Infinity : ahead + ASIDE * Math.abs(across * y + down * x);
}
