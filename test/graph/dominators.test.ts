import { describe, expect, it } from 'vitest';
import { Dice } from '../../core/check/programs/dice';
import { dominatedSizes, dominatorTree } from '../../core/graph/dominators';
import { EdgeKind } from '../../core/graph/object-graph';
import { retainedSize } from '../../core/graph/retained-size';
import { indexRetainers } from '../../core/graph/retainers';
import { finish } from '../../core/work';

function graphOf(nodeCount, targetsOf, isWeak = () => false) {
  const firstEdge = new Int32Array(nodeCount + 1);
  const targets = [];
  for (let node = 0; node < nodeCount; node++) {
    for (const target of targetsOf(node)) targets.push(target);
    firstEdge[node + 1] = targets.length;
  }
  const edgeKind = new Uint8Array(targets.length).map(() => (isWeak() ? EdgeKind.Weak : EdgeKind.Strong));
  return { nodeCount, firstEdge, edgeTarget: Int32Array.from(targets), edgeKind };
}

function treeOf(graph) {
  const counts = graph.edgeKind.map((kind) => Number(kind !== EdgeKind.Weak));
  return dominatorTree(graph, finish(indexRetainers(graph)), counts);
}

function reached({ firstEdge, edgeTarget, edgeKind }, without) {
  const seen = new Set(without === 0 ? [] : [0]);
  for (const node of seen) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (edgeKind[edge] !== EdgeKind.Weak && edgeTarget[edge] !== without) seen.add(edgeTarget[edge]);
    }
  }
  return seen;
}

/** Every node is strongly reachable, mostly from one just before it, which makes the tree deep. */
function randomGraph(dice) {
  const count = dice.between(1, 40);
  const targets = Array.from({ length: count }, () => []);
  for (let node = 1; node < count; node++) targets[node - dice.between(1, Math.min(node, 3))].push(node);
  for (let extra = dice.between(0, 2 * count); extra > 0; extra--) {
    const list = targets[dice.between(0, count - 1)];
    list.splice(
      dice.between(0, list.length),
      0,
      dice.chance(70) ? dice.between(0, count - 1) : ~dice.between(0, count - 1),
    );
  }
  const weak = targets.flat().map((target) => target < 0);
  const targetsOf = (node) => targets[node].map((target) => (target < 0 ? ~target : target));
  return graphOf(count, targetsOf, () => weak.shift());
}

describe('dominators', () => {
  it('are the nodes without which another is not reached, on random graphs', () => {
    for (let seed = 1; seed <= 500; seed++) {
      const dice = new Dice(seed);
      const graph = randomGraph(dice);
      const tree = treeOf(graph);
      const nodes = [...tree.dominator.keys()];
      const sizes = Float64Array.from(nodes, () => dice.between(0, 2 ** 20) * 2 ** 20);
      const without = nodes.map((node) => reached(graph, node));
      const chainOf = (node) => (node === 0 ? [0] : [node, ...chainOf(tree.dominator[node])]);

      expect(nodes.map((node) => chainOf(node).sort((a, b) => a - b))).toEqual(
        nodes.map((node) => nodes.filter((other) => !without[other].has(node))),
      );
      expect([...dominatedSizes(tree, sizes)]).toEqual(
        nodes.map((node) => finish(retainedSize(graph, node, (each) => sizes[each])).bytes),
      );
    }
  });

  it('hang what is not reached from the root, and lose no bytes', () => {
    // 2 and 3 are an island with a way in, and 4 and 5 a cycle with none.
    const tree = treeOf(graphOf(6, (node) => [[1], [], [3], [], [5], [4]][node]));
    expect([...tree.dominator]).toEqual([0, 0, 0, 2, 0, 0]);
    expect(dominatedSizes(tree, new Float64Array(6).fill(1))[0]).toBe(6);
  });

  const MILLION = 1_000_000;
  const last = MILLION - 1;
  it.each([
    ['a list', (node) => (node < last ? [node + 1] : []), last - 1, last],
    [
      'a doubly linked list',
      (node) => (node === 0 ? [1] : node < last ? [node + 1, node - 1] : [node - 1]),
      last - 1,
      last,
    ],
    ['a list held at both ends', (node) => (node === 0 ? [1, last] : [Math.min(node + 1, last), node - 1]), 0, 1],
  ])('take %s of a million nodes', (_, targetsOf, dominatorOfLast, retainedByFirst) => {
    const tree = treeOf(graphOf(MILLION, targetsOf));
    expect(tree.dominator[last]).toBe(dominatorOfLast);
    expect(dominatedSizes(tree, new Float64Array(MILLION).fill(1))[1]).toBe(retainedByFirst);
  });
});
