// What the Graph panel and Save Figure ask.
import * as v from 'valibot';
import { captionOf } from '../../../../core/figure/caption';
import { GraphFollower } from '../../../../core/figure/graph-follower';
import { Series } from '../../../../core/figure/series';
import { graphSheet, printSheets } from '../../../../core/figure/sheets';
import { type Address, NULL } from '../../../../core/heap/address';
import type { Machine } from '../../../../core/machine/machine';
import { FIGURE_KINDS, type Graph, type GraphRequests } from '../../../../protocol/graph';
import { address } from '../../arguments';
import type { Stop } from '../stop';
import { type Handler, handler } from './handler';

const followers = new WeakMap<Machine, GraphFollower>();

function graphAt(stop: Stop, cell: Address | undefined, tidy = false): Graph {
  const { machine } = stop;
  if (!followers.has(machine)) followers.set(machine, new GraphFollower());
  const follower = followers.get(machine)!;
  follower.keepTo(stop.stretch);
  return follower.draw(machine, stop, stop.cause.event, cell, tidy);
}

function mapAt({ machine, cause }: Stop, cell: Address = NULL): string {
  const series = new Series('map');
  series.add(machine, cause.sentence, cause.event, cell);
  return series.print()[0];
}

export const GRAPH_REQUESTS: {
  readonly [Name in keyof GraphRequests as `tricolor/${Name}`]: Handler<GraphRequests[Name]['result']>;
} = {
  'tricolor/graph': handler({ cell: v.optional(address), tidy: v.optional(v.boolean()) }, ({ stop }, { cell, tidy }) =>
    graphAt(stop, cell, tidy),
  ),

  'tricolor/figure': handler({ of: v.picklist(FIGURE_KINDS), cell: v.optional(address) }, ({ stop }, { of, cell }) => {
    if (of === 'map') return { script: stop.path, svg: mapAt(stop, cell) };
    const [svg] = printSheets([graphSheet(captionOf(stop.machine, stop.cause.sentence), graphAt(stop, cell))]);
    return { script: stop.path, svg };
  }),
};
