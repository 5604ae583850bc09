// An object's life story, as a page for the panel and as text for the console.
import { EdgeKind } from '../../../../core/graph/object-graph';
import { hex } from '../../../../core/heap/address';
import type { ObjectInfo } from '../../../../core/inspect/object-info';
import { placeOf } from '../../../../core/inspect/path-links';
import { normalize } from '../../../../core/language/source-text';
import { type DatedEntry, summarize } from '../../../../core/story/summary';
import { formatCount } from '../../../../protocol/format';
import { type Story, STORY_PAGE, type StoryEntry, type StoryRequests } from '../../../../protocol/story';
import { RequestError } from '../../arguments';
import type { Debugger } from '../debugger';
import type { Stop } from '../stop';
import { tell } from '../stories';

export const IDENTITY = /^#[1-9]\d{0,9}$/;

const MAX_SOURCE_LENGTH = 200;

const GAPS =
  'The script makes too many weak loads to check at each, so a brief spell of being unreachable or reachable may be missing.';

export function storyOf(state: Debugger, id: number, options: Omit<StoryRequests['story']['args'], 'object'>): Story {
  const { stop } = state;
  const { story, entries: all } = tell(state, id, options.job);
  if (story.subject === undefined) throw new RequestError(`No object #${id} has been allocated so far.`);
  const lines = normalize(state.launched.script.text).split('\n');
  const show = ({ span, ...entry }: DatedEntry): StoryEntry => ({
    ...entry,
    source: span && { place: placeOf(stop.path, span), text: excerpt(lines[span.line - 1], span.column) },
  });
  const notable = all.filter(({ kind }) => kind !== 'marked' && kind !== 'moved');
  const entries = options.brief ? notable : all;
  const ahead = entries.findIndex(({ when }) => when !== 'past');
  const present = ahead < 0 ? entries.length : ahead;
  const around = Math.min(options.around ?? present, entries.length - 1);
  const start = around - (around % STORY_PAGE);
  const { sentence, death } = summarize(story.subject.label, notable, story.knownUntil);
  return {
    object: story.subject.label,
    bytes: story.subject.bytes,
    ...standingOf(stop, id),
    summary: sentence,
    death: death && show(death),
    entries: entries.slice(start, start + STORY_PAGE).map(show),
    start,
    total: entries.length,
    present,
    routineCount: all.length - notable.length,
    knownUntil: story.knownUntil,
    caveat: story.mayHaveGaps ? GAPS : undefined,
  };
}

/** Of a story too long for a page, the marks and moves are only counted. */
export function storyText(state: Debugger, id: number): string {
  const whole = storyOf(state, id, {});
  const { summary, entries, total, caveat } = whole.total > STORY_PAGE ? storyOf(state, id, { brief: true }) : whole;
  const lines = entries.map(({ moment, title, text, thread, during, source }) => {
    const context = [thread, during, source && `line ${source.place.line}`].filter(Boolean).join(', ');
    return `  clock ${moment.clock}: ${title} ${text}${context && ` (${context})`}`;
  });
  const left = whole.total - entries.length;
  const what = total === entries.length ? 'marks and moves' : 'entries';
  const rest = left > 0 && `The Life Story panel has ${formatCount(left)} more ${what}.`;
  return [summary, ...lines, rest, caveat].filter(Boolean).join('\n');
}

export function objectNumbered({ machine, inspector }: Stop, id: number): ObjectInfo | undefined {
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
