import type { Player } from '../../../core/history/player';
import { compareRoughly } from '../../../core/history/points';
import { LifeStory } from '../../../core/story/life-story';
import { Scouting } from '../../../core/story/scouting';
import { SliceOrder } from '../../../core/story/slice-order';
import type { DatedEntry } from '../../../core/story/summary';
import type { StoryEntry } from '../../../protocol/story';
import type { Moment } from '../../../protocol/time';
import type { Debugger } from './debugger';

const STORIES_KEPT = 8;

/** A story, and the order of the points in the last slice in which the run stopped close to one of its entries. */
interface Kept {
  readonly story: LifeStory;
  near?: { readonly slice: number; readonly order: SliceOrder };
}

/** By scout, since a run that takes another way gets a new one. The latest comes last. */
const shelves = new WeakMap<Player, Map<number, Kept>>();

interface Told {
  readonly story: LifeStory;
  readonly entries: readonly DatedEntry[];
}

/** An object's story as seen from the present stop. It replays only what it has not seen before. */
export function tell(state: Debugger, id: number, jobId: string | undefined): Told {
  const { moment: now } = state.stop;
  const { scout, player } = state.launched;
  const { frontier } = player;
  const kept = take(scout, id);
  const { story } = kept;
  const goScouting = (work: (scouting: Scouting) => void): void =>
    state.jobs.run(`Working out the story of #${id}`, jobId, (job) => {
      const from = Math.max(story.knownUntil ?? 0, scout.checkpoints.latest((each) => each.allocations < id).clock);
      const proceed = (): void => job.proceed(((story.knownUntil ?? Infinity) - from) / (frontier.clock - from));
      work(new Scouting(scout, frontier.slice, proceed));
    });

  if (!story.covers(frontier.slice)) {
    kept.near = undefined;
    goScouting((scouting) => story.extend(scouting));
  }
  const { entries } = story;
  const compare = (moment: Moment): number => {
    const rough = compareRoughly(moment, now);
    if (rough !== 0 || moment.legs.length === 0 || now.legs.length === 0)
      return rough || moment.legs.length - now.legs.length;
    if (kept.near?.slice !== now.slice) {
      const moments = entries.map((entry) => entry.moment).filter(({ slice }) => slice === now.slice);
      goScouting((scouting) => (kept.near = { slice: now.slice, order: new SliceOrder(scouting, moments) }));
    }
    return kept.near!.order.compare(moment, now);
  };
  const whenOf = (order: number): StoryEntry['when'] => (order < 0 ? 'past' : order > 0 ? 'future' : 'now');
  return { story, entries: entries.map((entry) => ({ ...entry, when: whenOf(compare(entry.moment)) })) };
}

function take(scout: Player, id: number): Kept {
  if (!shelves.has(scout)) shelves.set(scout, new Map());
  const shelf = shelves.get(scout)!;
  const kept = shelf.get(id) ?? { story: new LifeStory(scout, id) };
  shelf.delete(id);
  shelf.set(id, kept);
  if (shelf.size > STORIES_KEPT) shelf.delete(shelf.keys().next().value!);
  return kept;
}
