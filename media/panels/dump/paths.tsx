import type { VNode } from 'preact';
import type { ObjectId, PathGroups, PathStep, RetainingPath } from '../../../protocol/dump';
import { formatBytes, formatCount, plural } from '../parts/format';
import { PathChain } from '../parts/path-chain';
import { useAsked } from './ask';
import { ObjectLink } from './links';
import { Awaited, Section } from './section';

export function ObjectPaths({ object }: { object: ObjectId }): VNode {
  const { value, error } = useAsked('paths', { object });
  if (!value) return <Awaited error={error} />;
  return (
    <>
      <p>{value.summary}</p>
      <ul class="path-list" aria-label="Retaining paths">
        {value.paths.map((path, index) => (
          <li key={index}>
            <Path path={path} index={index} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function GroupedPaths({ value, error, empty }: { value?: PathGroups; error?: string; empty: string }): VNode {
  if (!value) return <Awaited error={error} />;
  const { groups, rest, sampled } = value;
  const about = sampled === undefined ? '' : 'about ';
  if (groups.length === 0) return <p class="quiet">{empty}</p>;
  return (
    <>
      <ul class="path-list" aria-label="Retaining paths, the largest share first">
        {groups.map(({ text, count, bytes, example, path }, index) => (
          <li key={index}>
            <strong>
              {about}
              {plural(count, 'object')}
            </strong>{' '}
            <span class="quiet">{formatBytes(bytes)} shallow</span>
            <p>{path ? <code>{text}</code> : text}</p>
            <p>
              <span class="quiet">For example </span>
              <ObjectLink object={example} withId />
            </p>
            {path && <Sentences steps={path.steps} index={index} />}
          </li>
        ))}
      </ul>
      {rest.count > 0 && (
        <p class="quiet">
          On other paths: {about}
          {plural(rest.count, 'object')}, {formatBytes(rest.bytes)} shallow.
        </p>
      )}
      {sampled !== undefined && <p class="quiet">Estimated from {formatCount(sampled)} of them, evenly spread.</p>}
    </>
  );
}

function Path({ path: { steps }, index }: { path: RetainingPath; index: number }): VNode {
  const hops = steps.map(({ via, object, repeats }) => ({
    via: repeats ? `${via} ×${formatCount(repeats)}` : via,
    target: <ObjectLink object={object} />,
  }));
  return (
    <>
      <PathChain hops={hops} />
      <Sentences steps={steps} index={index} />
    </>
  );
}

function Sentences({ steps, index }: { steps: readonly PathStep[]; index: number }): VNode {
  return (
    <Section name={`words-${index}`} title="In words" startsFolded={index > 0}>
      <ol class="sentences">
        {steps.map(({ sentence, folded, alsoNeeds }, at) => (
          <li key={at}>
            {sentence}
            {alsoNeeds && (
              <span class="quiet">
                {' '}
                (it also needs <ObjectLink object={alsoNeeds} withId />)
              </span>
            )}
            {folded.length > 0 && (
              <span class="quiet small">
                {' '}
                (through{' '}
                {folded.map((object, place) => (
                  <span key={object.id}>
                    {place > 0 && ', '}
                    <ObjectLink object={object} />
                  </span>
                ))}
                )
              </span>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
