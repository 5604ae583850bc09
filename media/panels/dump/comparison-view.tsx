import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ClassGrowth } from '../../../protocol/dump';
import type { ShownDump, ViewerAction } from '../../../protocol/dump-viewer';
import { Problem } from '../parts/details';
import { formatBytes, formatCount } from '../parts/format';
import { Pager } from '../parts/pager';
import { act, asSentence, useAsked } from './ask';
import { ClassFilter, ROWS_PER_PAGE } from './classes-view';
import { ClassLink } from './links';
import { useNavigation, usePaging } from './place';
import { Progress } from './progress';
import { Awaited, Notes, Section } from './section';
import { ROW_HANDLERS } from './tables';

const MAX_LEADERS = 4;

function signed(change: number, format: (size: number) => string): string {
  return (change > 0 ? '+' : change < 0 ? '−' : '') + format(Math.abs(change));
}

export function ComparisonView({ dump: { name, comparison } }: { dump: ShownDump }): VNode {
  const [error, setError] = useState<string>();
  const button = (action: ViewerAction, title: string, look = 'link'): VNode => {
    const onClick = (): void => {
      setError(undefined);
      act(action).catch(({ message }: Error) => setError(asSentence(message)));
    };
    return (
      <button class={look} onClick={onClick}>
        {title}
      </button>
    );
  };
  const loading = comparison?.loading;
  if (loading?.status === 'open') {
    return (
      <>
        <Problem message={error} />
        <Growth key={loading.stamp} names={[...comparison!.names, name]}>
          {button('compareInFolder', 'Choose others…')}
          {button('reverseComparison', 'Reverse the order')}
          {button('stopComparing', 'Stop comparing')}
        </Growth>
      </>
    );
  }
  if (loading?.status === 'opening') {
    return (
      <section class="invitation">
        <h1>Opening {comparison!.names.join(', ')}</h1>
        <Progress progress={loading} />
        {button('stopComparing', 'Cancel', 'primary')}
      </section>
    );
  }
  return (
    <section class="invitation">
      <h1>What grew?</h1>
      <p class="quiet">
        Compare this dump with others of the same program, to see which classes grew and what holds the new objects.
        Three or more dumps tell steady growth from noise.
      </p>
      <Problem message={error ?? (loading && 'message' in loading ? asSentence(loading.message) : undefined)} />
      {button('compareInFolder', 'Choose Dumps…', 'primary')}
      {button('compareElsewhere', 'From another folder…')}
    </section>
  );
}

function Growth({ names, children }: { names: readonly string[]; children: VNode[] }): VNode {
  const { filter } = useNavigation().place;
  const paging = usePaging('comparison', ROWS_PER_PAGE);
  const { value, error } = useAsked('comparison', { filter, start: paging.start, count: paging.size });
  if (!value) return <Awaited error={error} />;
  const { rows, total, totals, change, notes } = value;
  return (
    <>
      <p>
        <strong>
          {signed(change.bytes, formatBytes)}, {signed(change.count, formatCount)} objects
        </strong>{' '}
        <span class="quiet">{names.map((name, at) => `${name} (${formatBytes(totals[at].bytes)})`).join(' → ')}</span>
      </p>
      <p class="view-actions">{children}</p>
      <Notes notes={notes} />
      <Leaders />
      <div class="view-controls">
        <ClassFilter />
        <Pager noun="classes" total={total} {...paging} />
      </div>
      {total === 0 ? (
        <p class="quiet">No class {filter && `with “${filter}” in its name `}has changed in count or size.</p>
      ) : (
        <table class="dump-table">
          <thead>
            <tr>
              <th>Class</th>
              <th class="figure series">Objects in each</th>
              <th class="figure">Change</th>
              <th class="figure" title="In the bytes of the objects themselves">
                Shallow
              </th>
            </tr>
          </thead>
          <tbody {...ROW_HANDLERS}>
            {rows.map((row) => (
              <GrowthRow key={row.name} row={row} />
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

/** The program's own classes that grew most, each with the path along which it did. */
function Leaders(): VNode | null {
  const rows = useAsked('comparison', { count: ROWS_PER_PAGE }).value?.rows ?? [];
  const leaders = rows.filter(({ internal, change }) => !internal && change.bytes > 0).slice(0, MAX_LEADERS);
  if (leaders.length === 0) return null;
  return (
    <Section name="leaders" title="What grew most, and what holds it">
      <ul class="path-list">
        {leaders.map((row) => (
          <Leader key={row.name} row={row} />
        ))}
      </ul>
    </Section>
  );
}

function Leader({ row: { name, classId, change } }: { row: ClassGrowth }): VNode {
  const { value, error } = useAsked('growthPaths', { class: classId!, count: 1 });
  const group = value?.groups[0];
  return (
    <li>
      <ClassLink id={classId!} name={name} grew /> {signed(change.bytes, formatBytes)}
      {!value && <Awaited error={error} />}
      {group && (
        <p>
          <span class="quiet">
            {value.sampled !== undefined && 'about '}
            {group.count > 0 ? signed(group.count, formatCount) : signed(group.bytes, formatBytes)}
            {group.path ? ' by ' : ': '}
          </span>
          <code>{group.text}</code>
        </p>
      )}
    </li>
  );
}

function GrowthRow({ row }: { row: ClassGrowth }): VNode {
  const { picked } = useNavigation();
  const { name, classId, internal, amounts, change, steady, added, removed } = row;
  const counts = amounts.map(({ count }) => formatCount(count)).join(' → ');
  const turnover = added && removed && `${formatCount(added.count)} new, ${formatCount(removed.count)} gone`;
  return (
    <tr aria-current={picked && 'class' in picked && picked.class === classId}>
      <td>
        <div class="name-cell">
          {classId === undefined ? (
            <span class="named">{name}</span>
          ) : (
            <ClassLink id={classId} name={name} internal={internal} grew={change.bytes > 0 || change.count > 0} />
          )}
          {steady && amounts.length > 2 && (
            <span class="badge" title="It has more objects in each dump than in the one before">
              steady
            </span>
          )}
        </div>
      </td>
      <td class="figure series quiet" title={counts}>
        {counts}
      </td>
      <td class="figure" title={turnover}>
        {signed(change.count, formatCount)}
      </td>
      <td class="figure">{signed(change.bytes, formatBytes)}</td>
    </tr>
  );
}
