import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Story, STORY_PAGE, type StoryEntry } from '../../../protocol/story';
import type { ShownHeap } from '../../../protocol/webview';
import { request, select } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { useHeldFocus } from '../host/use-held-focus';
import { useKept } from '../host/use-kept';
import { PlaceLink, Problem } from '../parts/details';
import { formatBytes, formatCount } from '../parts/format';
import { CANCELLED, JobProgress } from '../parts/job-progress';
import { Pager } from '../parts/pager';
import { StateName } from '../states/state-icon';
import { EntryList } from './entry-list';
import { WithObjectLinks } from './object-links';
import { RetainersView } from './retainers-view';

export function StoryView({ heap, object }: { heap: ShownHeap; object: string }): VNode {
  const [brief, setBrief] = useKept('brief', false);
  // A page that the user has turned to is for one stop: at the next, the present is shown again.
  const [turned, setTurned] = useState<{ around: number; revision: number }>();
  const around = turned?.revision === heap.revision ? turned.around : undefined;
  const turn = (index: number): void => setTurned({ around: index, revision: heap.revision });
  const [attempt, setAttempt] = useState(0);
  const job = useMemo(() => `story ${Math.random()}`, [heap.revision, around, brief, attempt]);

  // The paths need no replay, so they are asked for first.
  const retainers = useAnswer(heap, 'retainers', { object });
  const { value: story, error } = useAnswer(heap, 'story', { object, job, around, brief });
  const holdFocus = useHeldFocus(heap.revision);
  const jump = ({ moment }: StoryEntry, { detail: clicks }: MouseEvent): void => {
    if (clicks === 0) holdFocus();
    void request('jump', { moment });
  };
  const { progress } = heap;

  return (
    <>
      {progress && <JobProgress {...progress} />}
      {error === CANCELLED && !progress && (
        <p class="callout" role="status">
          The replay for {object} was cancelled.{' '}
          <button class="link" onClick={() => setAttempt(attempt + 1)}>
            Go on from where it stopped
          </button>
        </p>
      )}
      <Problem message={error === CANCELLED ? undefined : error} />
      <div class={heap.status === 'running' ? 'story out-of-date' : 'story'}>
        {story && <Heading story={story} />}
        {story && <Summary story={story} own={object} onJump={jump} />}
        {retainers.value && <RetainersView retainers={retainers.value} />}
        {story?.cell && (
          <Problem
            message={retainers.error === CANCELLED ? 'The search for its retainers was cancelled.' : retainers.error}
          />
        )}
        {story && (
          <section aria-label="What happened to it">
            <div class="story-controls">
              <h3>What happened to it, by clock</h3>
              {story.routineCount > 0 && (
                <label class="quiet">
                  <input
                    type="checkbox"
                    checked={!brief}
                    onChange={() => {
                      setTurned(undefined);
                      setBrief(!brief);
                    }}
                  />{' '}
                  marks and moves ({formatCount(story.routineCount)})
                </label>
              )}
            </div>
            <Pages story={story} onTurn={turn} />
            <EntryList story={story} own={object} onJump={jump} />
            {story.knownUntil !== undefined && story.start + STORY_PAGE >= story.total && (
              <p class="quiet small">Known up to clock {formatCount(story.knownUntil)}. Run on to learn more.</p>
            )}
            {story.caveat && <p class="callout">{story.caveat}</p>}
          </section>
        )}
      </div>
    </>
  );
}

function Heading({ story: { object, bytes, standing, cell } }: { story: Story }): VNode {
  return (
    <header class="cell-heading">
      <h2>{object}</h2>
      <span class="standing">{standing}</span>
      {cell && <StateName state={cell.state} />}
      <span class="quiet">
        {formatBytes(bytes)}
        {cell && ' at '}
        {cell && (
          <button class="link" title="Select this cell" onClick={() => select({ block: cell.block, cell: cell.cell })}>
            <code>{cell.cell}</code>
          </button>
        )}
      </span>
    </header>
  );
}

interface SummaryProps {
  story: Story;
  own: string;
  onJump(entry: StoryEntry, click: MouseEvent): void;
}

function Summary({ story: { summary, death }, own, onJump }: SummaryProps): VNode {
  return (
    <div class={death ? 'story-summary dies' : 'story-summary'}>
      <p role="status">
        <WithObjectLinks text={summary} own={own} />
      </p>
      {death && (
        <p class="killer">
          <button class="primary" title="Stop just before it dies" onClick={(click) => onJump(death, click)}>
            Go There
          </button>
          {death.source && (
            <code>
              <PlaceLink place={death.source.place} text={death.source.text} />
            </code>
          )}
        </p>
      )}
    </div>
  );
}

function Pages({ story, onTurn }: { story: Story; onTurn(index: number): void }): VNode | null {
  const { start, total, present } = story;
  if (total <= STORY_PAGE) return null;
  return (
    <div class="story-controls">
      <Pager noun="entries" start={start} size={STORY_PAGE} total={total} onTurn={onTurn} />
      <p class="pager">
        {Object.entries({ First: 0, Present: present, Last: total }).map(([name, index]) => (
          <button key={name} onClick={() => onTurn(index)}>
            {name}
          </button>
        ))}
      </p>
    </div>
  );
}
