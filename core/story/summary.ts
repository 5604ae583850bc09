// The answer to "when did this die, and what killed it?".
import { formatCount } from '../../protocol/format';
import type { StoryEntry } from '../../protocol/story';
import type { Entry } from './entries';

export type DatedEntry = Entry & Pick<StoryEntry, 'when'>;

interface Summary {
  readonly sentence: string;
  /** The last loss, unless the object came back after it. */
  readonly death?: DatedEntry;
}

const DIES = { past: 'died', now: 'is about to die', future: 'will die' };
const FIRST_LOST = { past: 'was first cut off', now: 'is about to be cut off', future: 'will first be cut off' };
const COMES_BACK = { past: 'came back', now: 'comes back', future: 'will come back' };

/** `knownUntil` is undefined if the whole run is known. */
export function summarize(label: string, entries: readonly DatedEntry[], knownUntil: number | undefined): Summary {
  const changes = entries.filter(({ kind }) => kind === 'unreachable' || kind === 'resurrected');
  const [first, last] = [changes.at(0), changes.at(-1)];
  if (first === undefined || last === undefined) {
    const extent = knownUntil === undefined ? 'to the end of the run' : 'as far as the run has gone';
    return { sentence: `${label} has not died: it stays reachable ${extent}.` };
  }
  if (first === last)
    return { sentence: `${label} ${DIES[last.when]} ${placeOf(last)}, cut off ${last.text}.`, death: last };

  // After a finalizer or a weak load, the last loss is seldom the one that the user is after.
  const opening = `${label} ${FIRST_LOST[first.when]} ${placeOf(first)}, ${first.text}`;
  if (last.kind === 'resurrected')
    return { sentence: `${opening}, but ${COMES_BACK[last.when]} ${placeOf(last)}, ${last.text}.` };
  const back = changes.at(-2)!;
  const ending = `it ${COMES_BACK[back.when]} ${back.text}, and ${DIES[last.when]} ${placeOf(last)}, cut off ${last.text}`;
  return { sentence: `${opening}; ${ending}.`, death: last };
}

function placeOf({ moment, span }: Entry): string {
  return `at clock ${formatCount(moment.clock)}${span ? `, on line ${span.line}` : ''}`;
}
