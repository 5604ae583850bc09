// What the Life Story panel asks.
import * as v from 'valibot';
import { EdgeKind } from '../../../../core/graph/object-graph';
import { hex } from '../../../../core/heap/address';
import type { ObjectInfo } from '../../../../core/inspect/object-info';
import { pathLinks, placeOf } from '../../../../core/inspect/path-links';
import { normalize } from '../../../../core/language/source-text';
import type { CustomRequests } from '../../../../protocol/adapter';
import type { Retainers, Story, StoryRequests } from '../../../../protocol/story';
import { RequestError } from '../../arguments';
import type { Stop } from '../stop';
import { tell } from '../stories';
import { findTarget } from './evaluate';
import { type Handler, handler } from './handler';

const MAX_PATHS = 5;
const MAX_SOURCE_LENGTH = 200;
const IDENTITY = /^#[1-9]\d{0,9}$/;

const HOLDS: Record<EdgeKind, Retainers['hold']> = {
  [EdgeKind.Strong]: 'strong',
  [EdgeKind.Ambiguous]: 'ambiguous',
  [EdgeKind.Finalizer]: 'finalizer',
  [EdgeKind.Weak]: 'weak',
};

const GAPS =
  'The script makes too many weak loads to check at each, so a brief spell of being unreachable or reachable may be missing.';

const identity = v.pipe(
  v.string(),
  v.regex(IDENTITY, 'expected an identity such as #42'),
  v.transform((text) => Number(text.slice(1))),
);

type Name = `tricolor/${keyof StoryRequests}`;

export const STORY_REQUESTS: { readonly [Each in Name]: Handler<CustomRequests[Each]['result']> } = {
  'tricolor/identify': handler({ text: v.pipe(v.string(), v.trim()) }, ({ stop }, { text }) => {
    if (IDENTITY.test(text)) return { object: text };
    const { object, freedId } = findTarget(stop, text, stop.scriptFrame());
    const id = freedId ?? object?.id;
    if (id === undefined)
      throw new RequestError(`There is no object at ${text}. One that has been freed goes by its #id.`);
    return { object: `#${id}` };
  }),

  'tricolor/story': handler({ object: identity, job: v.optional(v.string()) }, (state, { object: id, job }) => {
    const { stop } = state;
    const { story, entries } = tell(state, id, job);
    if (story.subject === undefined) throw new RequestError(`No object #${id} has been allocated so far.`);
    const lines = normalize(state.launched.script.text).split('\n');
    return {
      object: story.subject.label,
      bytes: story.subject.bytes,
      ...standingOf(stop, id),
      entries: entries.map(({ span, ...entry }) => ({
        ...entry,
        source: span && { place: placeOf(stop.path, span), text: excerpt(lines[span.line - 1], span.column) },
      })),
      knownUntil: story.knownUntil,
      caveat: story.mayHaveGaps ? GAPS : undefined,
    };
  }),

  'tricolor/retainers': handler({ object: identity }, ({ stop }, { object: id }) => {
    const object = objectNumbered(stop, id);
    if (object === undefined) throw new RequestError(`#${id} is not in the heap at this stop.`);
    const { reachability } = stop.inspector;
    const { paths = [], rootCount = 0, holderCount = 0 } = reachability.pathsTo(object.address, MAX_PATHS) ?? {};
    const hold = paths.length > 0 ? HOLDS[paths[0].strength] : 'none';
    return {
      object: object.label,
      hold,
      paths: paths.map((path) => pathLinks(stop.machine, stop.path, path)),
      rootCount,
      holderCount,
      retained: hold === 'strong' ? reachability.retainedBy(object.address) : undefined,
    };
  }),
};

function objectNumbered({ machine, inspector }: Stop, id: number): ObjectInfo | undefined {
  const object = id <= machine.counts.allocations ? inspector.objectAt(machine.identities!.addressOf(id)) : undefined;
  return object?.id === id ? object : undefined;
}

function standingOf(stop: Stop, id: number): Pick<Story, 'standing' | 'cell'> {
  const object = objectNumbered(stop, id);
  if (object === undefined) return { standing: id > stop.machine.counts.allocations ? 'not yet allocated' : 'freed' };
  const { block, index, address } = stop.inspector.cellAt(object.address);
  const isReachable = stop.inspector.reachability.pathTo(object.address)?.strength === EdgeKind.Strong;
  const cell = { cell: hex(address), block: hex(block.address), state: block.cellState(index) };
  return { standing: isReachable ? 'reachable' : 'unreachable', cell };
}

/** The line, or of a very long one the part that starts at the column. */
function excerpt(line: string, column: number): string {
  const whole = line.trim();
  return whole.length <= MAX_SOURCE_LENGTH ? whole : `${line.slice(column - 1, column - 1 + MAX_SOURCE_LENGTH)}…`;
}
