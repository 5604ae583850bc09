// Small displays of the protocol's common types.
import type { VNode } from 'preact';
import type { CellId, Fact, Flag, SourcePlace, Upstream } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { request, select } from '../host/channel';
import { fileName } from './format';
import { Glossed } from './glossed';

export function Facts({ facts }: { facts: readonly Fact[] }): VNode {
  return (
    <dl class="facts">
      {facts.map(({ name, value, note }) => (
        <div key={name} title={note}>
          <dt>
            <Glossed text={name} />
          </dt>
          <dd>
            {value}
            {note && <span class="spoken">. {note}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Flags({ flags }: { flags: readonly Flag[] }): VNode {
  return (
    <ul class="flags" aria-label="Flags">
      {flags.map(({ name, set, note }) => (
        <li key={name} class={set ? 'set' : undefined} title={note}>
          {name}=<b>{set ? 1 : 0}</b>
          <span class="spoken">. {note}</span>
        </li>
      ))}
    </ul>
  );
}

export function Models({ upstream }: { upstream?: Upstream }): VNode | null {
  if (!upstream) return null;
  return (
    <p class="quiet small">
      Models <code>{upstream.symbol}</code> in <span title={upstream.file}>{fileName(upstream.file)}</span>
    </p>
  );
}

export function Problem({ message }: { message?: string }): VNode | null {
  if (!message) return null;
  return (
    <p class="problem" role="alert">
      {message}
    </p>
  );
}

/** In place of a whole panel. */
export function PanelProblem({ message }: { message?: string }): VNode | null {
  if (!message) return null;
  return (
    <div class="sheet">
      <h1>This panel has no answer</h1>
      <Problem message={message} />
      <p class="quiet">It asks again at the next stop.</p>
    </div>
  );
}

export function PlaceLink({ place, text }: { place: SourcePlace; text: string }): VNode {
  return (
    <button class="link" title={`${fileName(place.path)}:${place.line}`} onClick={() => void request('reveal', place)}>
      {text}
    </button>
  );
}

export function CellLink({ cell, text }: { cell: CellId; text: string }): VNode {
  const pick = async (): Promise<void> =>
    select({ block: (await request('cell', { cell, wordCount: 1 })).block, cell });
  return (
    <button class="link" title="Select this cell" onClick={pick}>
      {text}
    </button>
  );
}

/** The variables that lead to a cell, such as `head, node`. */
export function namesOf(heap: ShownHeap, cell: CellId): string {
  return [...new Set(heap.namedCells.filter((named) => named.cell === cell).map(({ name }) => name))].join(', ');
}
