import { useEffect, useRef, useState } from 'preact/hooks';
import type { ClassRow, DumpObject, Page, SearchResult } from '../../../protocol/dump';
import type { Answer } from '../host/use-answer';
import { ask, asSentence } from './ask';

interface Matches extends Page<DumpObject> {
  readonly classes: readonly ClassRow[];
  /** Until then, `total` counts only the larger objects. */
  readonly isComplete: boolean;
}

/**
 * One page of all the matches. A dump is searched a stretch at a time, so other questions get their turn, and the
 * largest matches show at once. `text` must not change in the component's life.
 */
export function useSearch(text: string, start: number, size: number): Answer<Matches> {
  const [answer, setAnswer] = useState<Answer<Matches>>({});
  // By where it resumes. A stretch that has been counted is asked for again only if the page lies in it.
  const counted = useRef(new Map<string | undefined, SearchResult>()).current;
  useEffect(() => {
    let wanted = true;
    const walk = async (): Promise<void> => {
      let [rows, total]: [readonly DumpObject[], number] = [[], 0];
      let resume: string | undefined;
      do {
        const paging = { start: Math.max(start - total, 0), count: size - rows.length };
        let stretch = counted.get(resume);
        if (!stretch || (paging.count > 0 && paging.start < stretch.total)) {
          stretch = await ask('search', { text, resume, ...paging });
          if (!wanted) return;
          counted.set(resume, stretch);
          rows = [...rows, ...stretch.rows];
        }
        total += stretch.total;
        resume = stretch.resume;
        const isComplete = resume === undefined;
        if (rows.length > 0 || isComplete) setAnswer({ value: { rows, total, classes: stretch.classes, isComplete } });
      } while (resume !== undefined);
    };
    walk().catch(({ message }: Error) => wanted && setAnswer({ error: asSentence(message) }));
    return () => (wanted = false);
  }, [start, size]);
  return answer;
}
