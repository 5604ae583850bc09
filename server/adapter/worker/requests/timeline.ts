import * as v from 'valibot';
import { BOUNDARY, type Point } from '../../../../core/history/points';
import { MAX_TIMELINE_COLUMNS } from '../../../../protocol/timeline';
import { natural } from '../../arguments';
import type { Cause } from '../causes';
import { handler, type Handlers } from './handler';

const COLUMNS = v.pipe(natural, v.minValue(1), v.maxValue(MAX_TIMELINE_COLUMNS));
const RANGE = v.pipe(
  v.object({ from: natural, to: natural }),
  v.check(({ from, to }) => from < to, 'expected a range that ends after it starts'),
);

function pointOf({ event, announced }: Cause): Point {
  if (event) return { kind: 'event', event };
  return announced ? { kind: 'statement', thread: announced, pc: announced.pc } : BOUNDARY;
}

export const TIMELINE_REQUESTS: Handlers = {
  'tricolor/timeline': handler({ range: v.optional(RANGE), columns: COLUMNS }, ({ launched }, { range, columns }) =>
    launched.timeline.view(columns, range, launched.stop && pointOf(launched.stop.cause)),
  ),
};
