// The allocation site whose cells stand out. The others are dimmed, and keep their shapes and colours.
import type { VNode } from 'preact';
import type { BlockId } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { PlaceLink } from '../parts/details';

/** One `1` for each lit cell, as `siteCells` gives them. Undefined while no site is lit. */
export function useLitCells(heap: ShownHeap, block: BlockId): string | undefined {
  const site = heap.litSite;
  return useAnswer(heap, 'siteCells', site === undefined ? undefined : { site, blocks: [block] }).value?.cells[0];
}

export function LitSite({ heap }: { heap: ShownHeap }): VNode | null {
  const { value } = useAnswer(heap, 'sites', heap.litSite === undefined ? undefined : {});
  const site = value?.sites.find(({ id }) => id === heap.litSite);
  if (!site) return null;
  return (
    <p class="lit-site small" role="status">
      <span>
        <span class="lit-mark" /> Lit:{' '}
        <PlaceLink place={site.place} text={`${site.type} from line ${site.place.line}`} />
        <span class="quiet"> · {site.summary}</span>
      </span>
      <button class="link" onClick={() => void request('command', { name: 'lightSite' })}>
        Clear
      </button>
    </p>
  );
}
