import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { CutSet, Subject } from '../../../protocol/dump';
import { formatBytes, formatCount, plural } from '../parts/format';
import { act, asSentence, useAsked } from './ask';
import { ObjectLink } from './links';
import { useNavigation } from './place';
import { Awaited, Notes, Section } from './section';

/** The search can take seconds, so it waits to be asked for. */
export function CutView({ subject }: { subject: Subject }): VNode {
  const { place, go } = useNavigation();
  if (!place.cutting) {
    return (
      <p>
        <button class="primary" onClick={() => go({ cutting: true })}>
          Find the Smallest Cut
        </button>{' '}
        <span class="quiet">&ensp;The fewest references to clear.</span>
      </p>
    );
  }
  return <Cutting subject={subject} onStop={() => go({ cutting: false })} />;
}

function Cutting({ subject, onStop }: { subject: Subject; onStop(): void }): VNode {
  const { value: cut, error } = useAsked('cut', subject);
  // Nobody waits for it any longer. To a search that has ended, this does nothing.
  useEffect(() => () => void act('stopCut').catch(() => {}), []);
  if (error) return <Awaited error={error} />;
  if (!cut) {
    return (
      <p class="quiet" role="status">
        Searching. On a large dump this takes seconds.{' '}
        <button class="link" onClick={onStop}>
          Stop
        </button>
      </p>
    );
  }
  return (
    <>
      <p class="cut-summary" role="status">
        {cut.summary}
      </p>
      <Notes notes={cut.notes} />
      {cut.size > 0 && <References cut={cut} />}
      {cut.direct && (
        <Section
          name="direct"
          title="Or cut nearest to the objects"
          aside={`${plural(cut.direct.size, 'reference')}, ${formatBytes(cut.direct.freed.bytes)}`}
          startsFolded
        >
          <References cut={cut.direct} />
        </Section>
      )}
    </>
  );
}

function References({ cut: { size, references, freed, freedClasses } }: { cut: CutSet }): VNode {
  const classes = freedClasses
    .filter(({ bytes }, at) => bytes > 0 || at === 0)
    .map(({ name, count, bytes }) => `${formatCount(count)} × ${name} (${formatBytes(bytes)})`);
  return (
    <>
      <ul class="path-list cut" aria-label="References to clear">
        {references.map(({ holder, via, target, sentence, holderPath }, index) => (
          <li key={index}>
            <p>{asSentence(sentence)}</p>
            <ObjectLink object={holder} withId /> <code>{via}</code> <span class="quiet">→</span>{' '}
            <ObjectLink object={target} withId />
            {holderPath !== holder.label && <p class="quiet small">The holder’s path: {holderPath}</p>}
          </li>
        ))}
      </ul>
      {size > references.length && <p class="quiet">And {formatCount(size - references.length)} more.</p>}
      <p class="quiet">
        Of the {formatBytes(freed.bytes)} freed, the largest classes are {classes.join(', ')}.
      </p>
    </>
  );
}
