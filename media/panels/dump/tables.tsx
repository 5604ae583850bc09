import type { VNode } from 'preact';
import type { DumpObject, ObjectId } from '../../../protocol/dump';
import { formatBytes, formatCount } from '../parts/format';
import { Pager } from '../parts/pager';
import { useAsked } from './ask';
import { ObjectLink } from './links';
import { useNavigation, usePaging } from './place';
import { Awaited } from './section';

export const SHALLOW = 'The bytes of the objects themselves';
export const RETAINED = 'The bytes that would be freed with them';

/** With `whole`, a bar behind the figure shows its share. */
export function BytesCell({ bytes, whole }: { bytes: number; whole?: number }): VNode {
  const share = whole ? `${Math.min((100 * bytes) / whole, 100).toFixed(1)}%` : undefined;
  return (
    <td
      class="figure share"
      style={{ '--share': share }}
      title={`${formatCount(bytes)} bytes${share ? `, ${share}` : ''}`}
    >
      {formatBytes(bytes)}
    </td>
  );
}

/** A click anywhere in a row follows its link, and the arrow keys move from row to row. */
export const ROW_HANDLERS = {
  onClick({ target }: MouseEvent): void {
    const cell = target as HTMLElement;
    if (!cell.closest('button')) cell.closest('tr')?.querySelector('button')?.click();
  },
  onKeyDown(event: KeyboardEvent): void {
    const row = (event.target as HTMLElement).closest('tr');
    const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.querySelector('button')?.focus();
  },
};

export function ObjectTable({ rows, whole }: { rows: readonly DumpObject[]; whole?: number }): VNode {
  const { picked } = useNavigation();
  return (
    <table class="dump-table">
      <thead>
        <tr>
          <th>Object</th>
          <th class="figure" title="The references on its path from the roots">
            Distance
          </th>
          <th class="figure" title={SHALLOW}>
            Shallow
          </th>
          <th class="figure" title={RETAINED}>
            Retained
          </th>
        </tr>
      </thead>
      <tbody {...ROW_HANDLERS}>
        {rows.map((object) => (
          <tr key={object.id} aria-current={picked && 'object' in picked && picked.object === object.id}>
            <td>
              <div class="name-cell">
                <ObjectLink object={object} withId />
              </div>
            </td>
            <td class="figure">{object.distance === undefined ? 'none' : formatCount(object.distance)}</td>
            <BytesCell bytes={object.shallowSize} />
            <BytesCell bytes={object.retainedSize} whole={whole} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const REFERENCES_PER_PAGE = 20;

export function ReferenceTable({ list, object }: { list: 'references' | 'retainers'; object: ObjectId }): VNode {
  const paging = usePaging(list, REFERENCES_PER_PAGE);
  const { value, error } = useAsked(list, { object, start: paging.start, count: paging.size });
  if (!value) return <Awaited error={error} />;
  if (value.total === 0) return <p class="quiet">The dump records none.</p>;
  return (
    <>
      <table class="dump-table">
        <thead>
          <tr>
            <th>Reference</th>
            <th>{list === 'references' ? 'To' : 'From'}</th>
            <th class="figure" title={RETAINED}>
              Retained
            </th>
          </tr>
        </thead>
        <tbody {...ROW_HANDLERS}>
          {value.rows.map(({ name, strength, internal, object: other }, index) => (
            <tr key={index}>
              <td>
                <div class="name-cell" title={name}>
                  <code class={internal ? 'named internal' : 'named'}>{name}</code>
                  {strength !== 'strong' && <span class="badge">{strength}</span>}
                </div>
              </td>
              <td>
                <div class="name-cell">
                  <ObjectLink object={other} withId />
                </div>
              </td>
              <BytesCell bytes={other.retainedSize} />
            </tr>
          ))}
        </tbody>
      </table>
      <Pager noun={list} total={value.total} {...paging} />
    </>
  );
}
