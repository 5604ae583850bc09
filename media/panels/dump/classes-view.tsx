import type { VNode } from 'preact';
import type { ClassOrder, DumpOverview } from '../../../protocol/dump';
import { formatCount } from '../parts/format';
import { Pager } from '../parts/pager';
import { useAsked } from './ask';
import { ClassLink } from './links';
import { useNavigation, usePaging } from './place';
import { Awaited } from './section';
import { BytesCell, RETAINED, ROW_HANDLERS, SHALLOW } from './tables';

export const ROWS_PER_PAGE = 50;

const COLUMNS: readonly { order: ClassOrder; title: string; meaning?: string }[] = [
  { order: 'name', title: 'Class' },
  { order: 'count', title: 'Objects' },
  { order: 'shallowSize', title: 'Shallow', meaning: SHALLOW },
  { order: 'retainedSize', title: 'Retained', meaning: `${RETAINED}, without what only several keep alive together` },
];

export function ClassFilter(): VNode {
  const { place, go } = useNavigation();
  return (
    <input
      aria-label="Filter classes by name"
      placeholder="Filter classes by name"
      spellcheck={false}
      value={place.filter}
      onInput={({ currentTarget }) =>
        go({ filter: currentTarget.value, starts: { ...place.starts, classes: 0, comparison: 0 } })
      }
    />
  );
}

export function ClassesView({ overview }: { overview: DumpOverview }): VNode {
  const { place, picked, go } = useNavigation();
  const { order, filter } = place;
  const paging = usePaging('classes', ROWS_PER_PAGE);
  const { value, error } = useAsked('classes', { order, filter, start: paging.start, count: paging.size });
  return (
    <>
      <div class="view-controls">
        <ClassFilter />
        {value && <Pager noun="classes" total={value.total} {...paging} />}
      </div>
      {!value && <Awaited error={error} />}
      {value?.total === 0 && <p class="quiet">No class has “{filter}” in its name.</p>}
      {value && value.total > 0 && (
        <table class="dump-table">
          <thead>
            <tr>
              {COLUMNS.map((column) => (
                <th
                  key={column.order}
                  class={column.order === 'name' ? undefined : 'figure'}
                  title={column.meaning}
                  aria-sort={column.order !== order ? undefined : order === 'name' ? 'ascending' : 'descending'}
                >
                  <button onClick={() => go({ order: column.order, starts: { ...place.starts, classes: 0 } })}>
                    {column.title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody {...ROW_HANDLERS}>
            {value.rows.map(({ id, name, internal, count, shallowSize, retainedSize }) => (
              <tr key={id} aria-current={picked && 'class' in picked && picked.class === id}>
                <td>
                  <div class="name-cell">
                    <ClassLink id={id} name={name} internal={internal} />
                  </div>
                </td>
                <td class="figure">{formatCount(count)}</td>
                <BytesCell bytes={shallowSize} whole={overview.totalSize} />
                <BytesCell bytes={retainedSize} whole={overview.totalSize} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
