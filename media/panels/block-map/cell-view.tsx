import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CellId } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { CellHeading } from '../parts/cell-heading';
import { Facts, Problem } from '../parts/details';
import { Pager } from '../parts/pager';
import { WordBits } from '../words/word-bits';

const WORDS_PER_PAGE = 16;

export function CellView({ heap, cell: id }: { heap: ShownHeap; cell: CellId }): VNode {
  const [firstWord, setFirstWord] = useState(0);
  const { value: cell, error } = useAnswer(heap, 'cell', { cell: id, firstWord, wordCount: WORDS_PER_PAGE });
  if (!cell) return <Problem message={error} />;

  return (
    <>
      <CellHeading cell={cell} block={cell.block} allocatedAt={cell.allocatedAt} />
      <Facts facts={cell.facts} />
      <Pager noun="words" start={firstWord} size={WORDS_PER_PAGE} total={cell.wordCount} onTurn={setFirstWord} />
      <ol class="words" aria-label="Words">
        {cell.words.map((word) => (
          <WordBits key={word.offset} label={`+${word.offset}`} word={word} />
        ))}
      </ol>
    </>
  );
}
