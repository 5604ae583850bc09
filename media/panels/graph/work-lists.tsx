import type { VNode } from 'preact';
import type { GraphWorkList } from '../../../protocol/graph';
import { select } from '../host/channel';
import { formatCount } from '../parts/format';

export function WorkLists({ lists }: { lists: readonly GraphWorkList[] }): VNode {
  return (
    <div class="work-lists" role="group" aria-label="Work lists" tabIndex={0}>
      {lists.map(({ name, note, length, entries }) => (
        <section key={name} aria-label={name}>
          <h2 title={`${note} The next to be taken comes first.`}>{name}</h2>
          <ol>
            {entries.map(({ label, cell, block }, index) => (
              <li key={index}>
                {block === undefined ? label : <button onClick={() => select({ block, cell })}>{label}</button>}
              </li>
            ))}
          </ol>
          {length === 0 && <span class="quiet">empty</span>}
          {length > entries.length && <span class="quiet">and {formatCount(length - entries.length)} more</span>}
        </section>
      ))}
    </div>
  );
}
