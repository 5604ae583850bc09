import type { VNode } from 'preact';
import type { Move } from '../../../protocol/heap';
import { Glossed } from '../parts/glossed';
import { WordBits } from '../words/word-bits';

/** Who raced for a move, and what it did to each header word. */
export function MoveView({ move }: { move: Move }): VNode {
  const { collection, kind, winner, rivals, words } = move;
  return (
    <section class="move-view" aria-label={`The move in collection ${collection}`}>
      <ul class="race" aria-label="Threads">
        <li class="won">
          <b>{winner}</b> {deedOf(move)} in collection {collection}
        </li>
        {rivals.map(({ thread, spun, discarded }) => (
          <li key={thread} class="lost">
            <b>{thread}</b> lost{spun && ', and spun while the copy was made'}
            {discarded && (
              <>
                , and threw away its copy at <code>{discarded}</code>
              </>
            )}
          </li>
        ))}
      </ul>
      {kind === 'slid' && <p class="quiet small">An object that slides leaves no forwarding word behind.</p>}
      {words.map(({ name, before, after, copy }) => (
        <section key={name} aria-label={name}>
          <h3>
            <Glossed text={name} />
          </h3>
          <ol class="words">
            <WordBits label="before" word={before} />
            <WordBits label="after" word={after} before={before} />
            <WordBits label="copy" word={copy} before={before} />
          </ol>
        </section>
      ))}
    </section>
  );
}

function deedOf({ kind, rivals }: Move): string {
  if (kind === 'slid') return 'slid it';
  return rivals.length > 0 ? 'won the race to copy it' : 'copied it, unopposed,';
}
