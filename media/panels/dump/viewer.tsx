import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { DumpOverview } from '../../../protocol/dump';
import type { ShownDump } from '../../../protocol/dump-viewer';
import { formatBytes, plural } from '../parts/format';
import { act, useAsked } from './ask';
import { ClassesView } from './classes-view';
import { ComparisonView } from './comparison-view';
import { ClassDetails, ObjectDetails } from './details';
import { MapView } from './map-view';
import { ObjectsView } from './objects-view';
import { Pane } from './pane';
import { NavigationContext, useNavigation, useOwnNavigation, type View } from './place';
import { Awaited, Section } from './section';

const VIEWS: Record<View, string> = { classes: 'Classes', map: 'Map', objects: 'Search', comparison: 'Compare' };

/** In less, they would push the answers out of view. */
const MIN_WIDTH_FOR_CAVEATS = 600;

export function Viewer({ dump, stamp }: { dump: ShownDump; stamp: string }): VNode {
  const navigation = useOwnNavigation(stamp);
  const { place, picked, go, pick } = navigation;
  const { value: overview, error } = useAsked('overview', {});
  const { wanted } = dump;
  useLayoutEffect(() => {
    if (!wanted || wanted.ticket === place.ticket) return;
    go({ ticket: wanted.ticket });
    if (wanted.comparison) go({ view: 'comparison', filter: '', starts: { ...place.starts, comparison: 0 } });
    if (wanted.fileId !== undefined) pick({ fileId: wanted.fileId });
  }, [wanted?.ticket]);

  if (!overview) return <Awaited error={error} />;
  const { view } = place;
  return (
    <NavigationContext.Provider value={navigation}>
      <main class={picked ? 'dump has-picked' : 'dump'}>
        <header>
          <h1 class="spoken">{dump.name}</h1>
          <nav aria-label="Views">
            {(Object.keys(VIEWS) as View[]).map((each) => (
              <button key={each} aria-pressed={each === view} onClick={() => go({ view: each })}>
                {VIEWS[each]}
              </button>
            ))}
          </nav>
          <p class="quiet">
            {overview.title}: {overview.capabilities.exactSizes ? '' : 'about '}
            {formatBytes(overview.totalSize)} in {plural(overview.nodeCount, 'object')}
          </p>
          {dump.hasChanged && (
            <p class="callout" role="status">
              The file has changed since it was read.{' '}
              <button class="link" onClick={() => void act('reopen')}>
                Open it again
              </button>
            </p>
          )}
          <Caveats overview={overview} />
        </header>
        <Pane key={view} name="view" label={VIEWS[view]} showing={view}>
          {view === 'classes' && <ClassesView overview={overview} />}
          {view === 'map' && <MapView />}
          {view === 'objects' && <ObjectsView overview={overview} />}
          {view === 'comparison' && <ComparisonView dump={dump} />}
        </Pane>
        <Pane name="details" label="Details" showing={JSON.stringify(picked) ?? ''}>
          <Details comparison={dump.comparison} />
        </Pane>
      </main>
    </NavigationContext.Provider>
  );
}

function Caveats({ overview: { caveats, unreached } }: { overview: DumpOverview }): VNode | null {
  const amount = `${plural(unreached.count, 'object')} (${formatBytes(unreached.bytes)})`;
  const all = [...caveats, ...(unreached.count > 0 ? [`It records no strong path to ${amount}.`] : [])];
  if (all.length === 0) return null;
  const isNarrow = window.innerWidth < MIN_WIDTH_FOR_CAVEATS;
  return (
    <Section name="caveats" title="Caveats of this dump" aside={plural(all.length, 'note')} startsFolded={isNarrow}>
      <p class="quiet">{all.join(' ')}</p>
    </Section>
  );
}

function Details({ comparison }: Pick<ShownDump, 'comparison'>): VNode {
  const { place, picked, go, back } = useNavigation();
  if (!picked) {
    return (
      <section class="invitation">
        <h2>Why is it alive?</h2>
        <p class="quiet">Pick a class or an object to see what holds it, and which references to clear to free it.</p>
        <p class="quiet">
          An object’s <em>shallow</em> size is its own. Its <em>retained</em> size adds all that only it keeps alive.
        </p>
      </section>
    );
  }
  const compared = comparison?.loading.status === 'open' ? comparison.loading.stamp : undefined;
  const key = JSON.stringify(picked);
  return (
    <>
      <p class="view-actions details-actions">
        {place.history.length > 1 && (
          <button class="link" onClick={back}>
            Back
          </button>
        )}
        <button class="link" onClick={() => go({ history: [] })}>
          Close
        </button>
      </p>
      {'class' in picked ? (
        <ClassDetails key={key} id={picked.class} name={picked.name} compared={picked.grew ? compared : undefined} />
      ) : (
        <ObjectDetails key={key} which={picked} />
      )}
    </>
  );
}
