import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CellId } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { CellHeading } from '../parts/cell-heading';
import { Facts, Problem } from '../parts/details';
import { formatCount } from '../parts/format';
import { WordBits } from './word-bits';

const WORDS_PER_PAGE = 16;

export function CellView({ heap, cell: id }: { heap: ShownHeap; cell: CellId }): VNode {
  const [firstWord, setFirstWord] = useState(0);
  const { value: cell, error } = useAnswer(heap, 'cell', { cell: id, firstWord, wordCount: WORDS_PER_PAGE });
  if (!cell) return <Problem message={error} />;

  const endWord = Math.min(firstWord + WORDS_PER_PAGE, cell.wordCount);
  return (
    <>
      <CellHeading cell={cell} allocatedAt={cell.allocatedAt} />
      <Facts facts={cell.facts} />
      {cell.wordCount > WORDS_PER_PAGE && (
        <p class="pager">
          <button disabled={firstWord === 0} onClick={() => setFirstWord(firstWord - WORDS_PER_PAGE)}>
            Previous
          </button>
          <button disabled={endWord === cell.wordCount} onClick={() => setFirstWord(endWord)}>
            Next
          </button>
          <span class="quiet">
            words {formatCount(firstWord + 1)} to {formatCount(endWord)} of {formatCount(cell.wordCount)}
          </span>
        </p>
      )}
      <ol class="words" aria-label="Words">
        {cell.words.map((word) => (
          <WordBits key={word.offset} word={word} />
        ))}
      </ol>
    </>
  );
}
