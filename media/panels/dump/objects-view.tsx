import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DumpOverview } from '../../../protocol/dump';
import { formatCount } from '../parts/format';
import { Pager } from '../parts/pager';
import { useAsked } from './ask';
import { ROWS_PER_PAGE } from './classes-view';
import { ClassLink } from './links';
import { useNavigation, usePaging } from './place';
import { Awaited } from './section';
import { ObjectTable } from './tables';
import { useSearch } from './use-search';

/** Each search is a pass over the dump, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 200;

export function ObjectsView({ overview }: { overview: DumpOverview }): VNode {
  const { place, go } = useNavigation();
  const [settled, setSettled] = useState(place.search.trim());
  useEffect(() => {
    const timer = setTimeout(() => setSettled(place.search.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [place.search]);
  const texts = overview.capabilities.stringContents ? ', a string’s text' : '';
  return (
    <>
      <div class="view-controls" role="search">
        <input
          aria-label="Search the dump"
          placeholder={`A class, a name${texts} or an id`}
          spellcheck={false}
          value={place.search}
          onInput={({ currentTarget }) => go({ search: currentTarget.value, starts: { ...place.starts, objects: 0 } })}
        />
      </div>
      {settled === '' ? <Largest overview={overview} /> : <Found key={settled} text={settled} overview={overview} />}
    </>
  );
}

function Largest({ overview }: { overview: DumpOverview }): VNode {
  const paging = usePaging('objects', ROWS_PER_PAGE);
  const { value, error } = useAsked('instances', { start: paging.start, count: paging.size });
  if (!value) return <Awaited error={error} />;
  return (
    <>
      <Pager noun="the largest objects," total={value.total} {...paging} />
      <ObjectTable rows={value.rows} whole={overview.totalSize} />
    </>
  );
}

function Found({ text, overview }: { text: string; overview: DumpOverview }): VNode {
  const paging = usePaging('objects', ROWS_PER_PAGE);
  const { value, error } = useSearch(text, paging.start, paging.size);
  if (!value) return <Awaited error={error} />;
  return (
    <>
      {value.classes.length > 0 && (
        <ul class="found-classes" aria-label="Matching classes">
          {value.classes.map(({ id, name, internal, count }) => (
            <li key={id}>
              <ClassLink id={id} name={name} internal={internal} /> <span class="quiet">{formatCount(count)}</span>
            </li>
          ))}
        </ul>
      )}
      {value.total === 0 && (
        <p class="quiet" role="status">
          Nothing matches “{text}”.
          {!overview.capabilities.stringContents && ' This dump does not record the text of strings.'}
        </p>
      )}
      <Pager noun="matches" total={value.total} {...paging} />
      {value.total > 0 && <ObjectTable rows={value.rows} whole={overview.totalSize} />}
      {!value.isComplete && <p class="quiet awaited">Searching the smaller objects…</p>}
    </>
  );
}
