// The pane about the object or class that is picked.
import type { VNode } from 'preact';
import { type ClassId, MAX_PAGE, type ObjectId } from '../../../protocol/dump';
import { formatBytes, formatCount } from '../parts/format';
import { Glossed } from '../parts/glossed';
import { Pager } from '../parts/pager';
import { useAsked } from './ask';
import { CutView } from './cut';
import { ClassLink, ObjectLink } from './links';
import { GroupedPaths, ObjectPaths } from './paths';
import { useNavigation, usePaging } from './place';
import { Awaited, Notes, Section } from './section';
import { ObjectTable, ReferenceTable } from './tables';

const INSTANCES_PER_PAGE = 20;

export function ObjectDetails({ which }: { which: { object: ObjectId } | { fileId: string } }): VNode {
  const { go } = useNavigation();
  const { value: object, error } = useAsked('object', which);
  if (!object) return <Awaited error={error} />;
  const { id, dominator, text, address } = object;
  return (
    <>
      <h2>
        {object.label} <span class="quiet">{object.fileId}</span>{' '}
        {object.detached && <span class="badge">detached</span>}
      </h2>
      <dl class="facts">
        <Fact name="class" value={<ClassLink id={object.classId} name={object.className} />} />
        <Fact name="shallow" value={formatBytes(object.shallowSize)} />
        <Fact name="retained" value={formatBytes(object.retainedSize)} />
        {address && address !== object.fileId && <Fact name="address" value={address} />}
        {dominator && <Fact name="dominated by" value={<ObjectLink object={dominator} />} />}
      </dl>
      <p>
        <button class="link" onClick={() => go({ view: 'map', tile: id })}>
          Show on the map
        </button>
      </p>
      <Notes notes={object.notes} />
      {text !== undefined && <pre class="string-text">{text}</pre>}
      {object.kind !== 'root' && (
        <>
          <Section name="paths" title="Why is it alive?">
            <ObjectPaths object={id} />
          </Section>
          <Section name="cut" title="What would free it?">
            <CutView subject={{ object: id }} />
          </Section>
        </>
      )}
      <Section name="references" title="What it refers to" aside={formatCount(object.referenceCount)}>
        <ReferenceTable list="references" object={id} />
      </Section>
      <Section name="retainers" title="What refers to it" aside={formatCount(object.retainerCount)}>
        <ReferenceTable list="retainers" object={id} />
      </Section>
    </>
  );
}

/** `compared` names the comparison in which the class was picked, if it was. */
export function ClassDetails({ id, name, compared }: { id: ClassId; name: string; compared?: string }): VNode {
  const row = useAsked('classes', { filter: name, count: MAX_PAGE }).value?.rows.find((each) => each.id === id);
  return (
    <>
      <h2>
        {name} <span class="quiet">{row?.internal ? 'a class of the runtime’s own' : 'class'}</span>
      </h2>
      {row && (
        <dl class="facts">
          <Fact name="instances" value={formatCount(row.count)} />
          <Fact name="shallow" value={formatBytes(row.shallowSize)} />
          <Fact name="retained" value={formatBytes(row.retainedSize)} />
        </dl>
      )}
      {compared && (
        <Section name="growth" title="Where did it grow?">
          <GrowthPaths key={compared} id={id} />
        </Section>
      )}
      <Section name={compared ? 'all-paths' : 'paths'} title="Why are they alive?" startsFolded={!!compared}>
        <ClassPaths id={id} />
      </Section>
      <Section name="cut" title="What would free them all?">
        <CutView subject={{ class: id }} />
      </Section>
      <Section name="instances" title="Instances" aside="the largest first">
        <Instances id={id} />
      </Section>
    </>
  );
}

function Fact({ name, value }: { name: string; value: VNode | string }): VNode {
  return (
    <div>
      <dt>
        <Glossed text={name} />
      </dt>
      <dd>{value}</dd>
    </div>
  );
}

function ClassPaths({ id }: { id: ClassId }): VNode {
  return <GroupedPaths {...useAsked('classPaths', { class: id })} empty="It has no instances." />;
}

function GrowthPaths({ id }: { id: ClassId }): VNode {
  return <GroupedPaths {...useAsked('growthPaths', { class: id })} empty="It grew along no path." />;
}

function Instances({ id }: { id: ClassId }): VNode {
  const paging = usePaging('instances', INSTANCES_PER_PAGE);
  const { value, error } = useAsked('instances', { class: id, start: paging.start, count: paging.size });
  if (!value) return <Awaited error={error} />;
  return (
    <>
      <ObjectTable rows={value.rows} />
      <Pager noun="instances" total={value.total} {...paging} />
    </>
  );
}
