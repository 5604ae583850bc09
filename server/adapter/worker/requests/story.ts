// What the Life Story panel asks.
import * as v from 'valibot';
import { EdgeKind } from '../../../../core/graph/object-graph';
import type { ObjectInfo } from '../../../../core/inspect/object-info';
import { pathLinks } from '../../../../core/inspect/path-links';
import type { Work } from '../../../../core/work';
import type { CustomRequests } from '../../../../protocol/adapter';
import type { Retainers, StoryRequests } from '../../../../protocol/story';
import { natural, RequestError } from '../../arguments';
import { Deferred, TRACING } from '../backlog';
import type { Stop } from '../stop';
import { IDENTITY, objectNumbered, storyOf } from '../views/story';
import { identify } from './evaluate';
import { type Handler, handler } from './handler';

const MAX_PATHS = 5;

const HOLDS: Record<EdgeKind, Retainers['hold']> = {
  [EdgeKind.Strong]: 'strong',
  [EdgeKind.Ambiguous]: 'ambiguous',
  [EdgeKind.Finalizer]: 'finalizer',
  [EdgeKind.Weak]: 'weak',
};

const identity = v.pipe(
  v.string(),
  v.regex(IDENTITY, 'expected an identity such as #42'),
  v.transform((text) => Number(text.slice(1))),
);

function* retainersOf(
  { inspector: { reachability }, machine, path }: Stop,
  { address, label }: ObjectInfo,
): Work<Retainers> {
  const {
    paths = [],
    rootCount = 0,
    holderCount = 0,
    retained,
  } = (yield* reachability.retainersOf(address, MAX_PATHS)) ?? {};
  const hold = paths.length > 0 ? HOLDS[paths[0].strength] : 'none';
  return {
    object: label,
    hold,
    paths: paths.map((each) => pathLinks(machine, path, each)),
    rootCount,
    holderCount,
    retained,
  };
}

type Name = `tricolor/${keyof StoryRequests}`;

export const STORY_REQUESTS: { readonly [Each in Name]: Handler<CustomRequests[Each]['result']> } = {
  'tricolor/identify': handler({ text: v.string() }, ({ stop }, { text }) => ({
    object: `#${identify(stop, text, stop.scriptFrame())}`,
  })),

  'tricolor/story': handler(
    { object: identity, job: v.optional(v.string()), around: v.optional(natural), brief: v.optional(v.boolean()) },
    (state, { object, ...options }) => storyOf(state, object, options),
  ),

  'tricolor/retainers': handler({ object: identity }, ({ stop }, { object: id }) => {
    const object = objectNumbered(stop, id);
    if (object === undefined) throw new RequestError(`#${id} is not in the heap at this stop.`);
    return new Deferred(retainersOf(stop, object), TRACING);
  }),
};
