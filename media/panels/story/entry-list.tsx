import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CellState } from '../../../protocol/heap';
import type { Story, StoryEntry, StoryKind } from '../../../protocol/story';
import { formatCount } from '../parts/format';
import { StateIcon } from '../states/state-icon';
import { WithObjectLinks } from './object-links';

/** The map's shape for the state that is nearest in meaning. */
const ICONS: Partial<Record<StoryKind, CellState>> = {
  allocated: 'newly-allocated',
  marked: 'marked',
  moved: 'forwarded',
  unreachable: 'dead',
  resurrected: 'allocated',
  destroyed: 'zapped',
  freed: 'free',
};

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

interface EntryListProps {
  story: Story;
  own: string;
  onJump(entry: StoryEntry, click: MouseEvent): void;
}

/** Tab stops at one entry, and the arrows go between them. */
export function EntryList({ story: { entries, start, present, total }, own, onJump }: EntryListProps): VNode {
  const within = (index: number): number => Math.min(Math.max(index, 0), entries.length - 1);
  const [focused, setFocused] = useState<number>();
  const active = within((focused ?? present) - start);
  const move = (event: KeyboardEvent): void => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('.jump');
    buttons[within(active + STEPS[event.key])].focus();
  };
  const here = (
    <li class="here" aria-current="step">
      you are here
    </li>
  );
  return (
    <ol class="story-entries" onKeyDown={move}>
      {entries.map((entry, index) => (
        <Fragment key={start + index}>
          {start + index === present && entry.when === 'future' && here}
          <li
            class={`entry ${entry.when} ${entry.kind}`}
            aria-current={entry.when === 'now' ? 'step' : undefined}
            onFocusIn={() => setFocused(start + index)}
            onClick={(click) => (click.target as Element).closest('.link') || onJump(entry, click)}
          >
            <Row entry={entry} own={own} isActive={index === active} />
          </li>
        </Fragment>
      ))}
      {present === total && start + entries.length === total && here}
    </ol>
  );
}

function Row({ entry, own, isActive }: { entry: StoryEntry; own: string; isActive: boolean }): VNode {
  const { kind, title, text, thread, during, step, source, moment, when } = entry;
  const clock = formatCount(moment.clock);
  const icon = ICONS[kind];
  return (
    <>
      <span class="clock quiet" title="Clock">
        {clock}
      </span>
      <span>{icon && <StateIcon state={icon} />}</span>
      <div title={step}>
        <button
          class="jump"
          tabIndex={isActive ? 0 : -1}
          title={`Go to clock ${clock}`}
          aria-label={`${title} ${text}, at clock ${clock}, ${when}`}
        >
          {title}
        </button>{' '}
        <WithObjectLinks text={text} own={own} /> {when === 'now' && <span class="badge">you are here</span>}{' '}
        <span class="context quiet">{[thread, during].filter(Boolean).join(' · ')}</span>
        {source && (
          <p class="source quiet">
            line {source.place.line}: <code>{source.text}</code>
          </p>
        )}
      </div>
    </>
  );
}
