import type { DumpRequests, SearchResult } from '../../../protocol/dump';
import { NO_NODE } from '../../graph/object-graph';
import { NodeFlag } from '../dump';
import { nodeWithId } from '../node-ids';
import { containing, indexFrom, pageOf } from './arguments';
import type { DumpIndex } from './dump-index';
import { objectOf } from './objects';

const MAX_CLASSES = 20;
/** One request goes on until it has done this much: a node costs 1, and decoding a text more. */
const MAX_WORK = 600_000;
const DECODING_WORK = 30;

enum Verdict {
  NotYetKnown,
  Match,
  Miss,
}

export function search(index: DumpIndex, args: DumpRequests['search']['args']): SearchResult {
  const text = args.text.trim();
  if (text === '') return { rows: [], total: 0, classes: [] };
  const matches = containing(text);
  const classMatches = index.classes.map(({ name }) => matches(name));
  const classes = index.classes.filter(({ count }, at) => count > 0 && classMatches[at]);
  classes.sort((a, b) => b.retainedSize - a.retainedSize).splice(MAX_CLASSES);

  const start = args.resume === undefined ? 0 : indexFrom(args.resume, index.bySize.length, 'place in a search');
  const withId = nodeWithId(index.dump, text);
  // A bare number may be part of a text as well.
  const isOnlyAnId = withId !== NO_NODE && /^(@|0x)/i.test(text);
  const found = new Int32Array(MAX_WORK + 1);
  let count = 0;
  if (withId !== NO_NODE && start === 0) found[count++] = withId;

  const { bySize, dump } = index;
  const { nodeClass, nodeFlags, nodeName, strings } = dump;
  const verdicts = new Uint8Array(strings.length);
  let at = isOnlyAnId ? bySize.length : start;
  for (let work = 0; at < bySize.length && work < MAX_WORK; at++, work++) {
    const node = bySize[at];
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
  const page = pageOf(found.subarray(0, count), args, (node) => objectOf(index, node));
  return { ...page, classes, ...(at < bySize.length && { resume: String(at) }) };
}
