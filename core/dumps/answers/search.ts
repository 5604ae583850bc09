import type { DumpRequests, SearchResult } from '../../../protocol/dump';
import { NO_NODE } from '../../graph/object-graph';
import { NodeFlag } from '../dump';
import { nodeWithId } from '../node-ids';
import { containing, indexFrom, pageOf } from './arguments';
import type { DumpIndex } from './dump-index';
import { objectOf } from './objects';

const MAX_CLASSES = 20;
/** One request goes on until it has done this much: a node costs 1, and decoding a text more. */
const MAX_WORK = 400_000;
const DECODING_WORK = 30;

enum Verdict {
  NotYetKnown,
  Match,
  Miss,
}

/** The objects that match, of those from `start` up to `end` in order of size. */
interface Slice {
  readonly start: number;
  readonly end: number;
  readonly found: Int32Array;
}

/** One text's search. It remembers its last slice for the next page, and each string's verdict for the next slice. */
export class Search {
  private readonly matches: (name: string) => boolean;
  private readonly classMatches: boolean[];
  private readonly withId: number;
  private readonly verdicts: Uint8Array;
  private readonly found: Int32Array;
  private last?: Slice;

  constructor(
    private readonly index: DumpIndex,
    readonly text: string,
  ) {
    this.matches = containing(text);
    this.classMatches = index.classes.map(({ name }) => text !== '' && this.matches(name));
    this.withId = nodeWithId(index.dump, text);
    this.verdicts = new Uint8Array(index.dump.strings.length);
    this.found = new Int32Array(Math.min(index.dump.nodeCount, MAX_WORK) + 1);
  }

  answer({ resume, ...paging }: DumpRequests['search']['args']): SearchResult {
    const { index } = this;
    const start = resume === undefined ? 0 : indexFrom(resume, index.bySize.length, 'place in a search');
    const { end, found } = (this.last = this.last?.start === start ? this.last : this.sliceFrom(start));
    const classes = index.classes.filter(({ count }, at) => count > 0 && this.classMatches[at]);
    return {
      ...pageOf(found, paging, (node) => objectOf(index, node)),
      classes: classes.sort((a, b) => b.retainedSize - a.retainedSize).slice(0, MAX_CLASSES),
      ...(end < index.bySize.length && { resume: String(end) }),
    };
  }

  private sliceFrom(start: number): Slice {
    const { index, text, withId, matches, classMatches, verdicts, found } = this;
    const { bySize, dump } = index;
    const { nodeClass, nodeFlags, nodeName, strings } = dump;
    let count = 0;
    if (withId !== NO_NODE && start === 0) found[count++] = withId;
    // A bare number may be part of a text as well as an id.
    const isOver = text === '' || (withId !== NO_NODE && /^(@|0x)/i.test(text));
    let end = isOver ? bySize.length : start;
    for (let work = 0; end < bySize.length && work < MAX_WORK; end++, work++) {
      const node = bySize[end];
      let isMatch = classMatches[nodeClass[node]];
      if (!isMatch && verdicts[nodeName[node]] === Verdict.NotYetKnown) {
        verdicts[nodeName[node]] = matches(strings.at(nodeName[node])!) ? Verdict.Match : Verdict.Miss;
        work += DECODING_WORK;
      }
      isMatch ||= verdicts[nodeName[node]] === Verdict.Match;
      const described = !isMatch && nodeFlags[node] & NodeFlag.Text ? dump.describe?.(node) : undefined;
      if (described !== undefined) {
        isMatch = matches(described);
        work += DECODING_WORK + described.length;
      }
      if (isMatch && node !== withId) found[count++] = node;
    }
    return { start, end, found: found.subarray(0, count) };
  }
}
