import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { BlockId, BlockSummary, Space } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';

const PAGE_SIZE = 256;
/** This many pages on each side are fetched once those in sight are there. */
const PAGES_AHEAD = 1;

const pageOf = (index: number): number => Math.floor(index / PAGE_SIZE);

export interface PagedBlock extends BlockSummary {
  /** While a site is lit, its cells here, as `siteCells` gives them. */
  readonly lit?: string;
}

interface BlockPages {
  readonly error?: string;
  /** Whether a block in sight has yet to arrive for this stop. */
  readonly isLoading: boolean;
  /** A block, if its page has arrived. It is the previous stop's until this stop's comes. */
  at(index: number): PagedBlock | undefined;
  fetch(index: number): Promise<BlockSummary | undefined>;
  /** -1 unless the block's page has arrived. */
  indexOf(block: BlockId | undefined): number;
}

async function fetchPage(space: Space, page: number, site: string | undefined): Promise<readonly PagedBlock[]> {
  const { blocks } = await request('blocks', { space: space.id, start: page * PAGE_SIZE, count: PAGE_SIZE });
  if (site === undefined) return blocks;
  const { cells } = await request('siteCells', { site, blocks: blocks.map(({ id }) => id) });
  return blocks.map((block, index) => ({ ...block, lit: cells[index] }));
}

export function useBlockPages(heap: ShownHeap, space: Space, sight: { start: number; end: number }): BlockPages {
  type Page = { revision: string; blocks: readonly PagedBlock[] };
  const revision = `${heap.revision} ${heap.litSite}`;
  const latest = useRef(revision);
  latest.current = revision;
  const [arrived, setArrived] = useState<ReadonlyMap<number, Page>>(new Map());
  const [failure, setFailure] = useState<{ revision: string; message: string }>();
  const asked = useMemo(() => new Map<number, Promise<readonly BlockSummary[]>>(), [revision]);
  const paused = heap.status === 'paused';

  const ask = async (page: number): Promise<readonly BlockSummary[]> => {
    try {
      const blocks = await fetchPage(space, page, heap.litSite);
      if (latest.current !== revision) return blocks;
      // Pages of earlier stops are kept only in sight, where they bridge the wait.
      const inUse = ([other, old]: [number, Page]): boolean =>
        old.revision === revision || (other >= pageOf(sight.start) && other <= pageOf(sight.end));
      setArrived((before) => new Map([...before].filter(inUse)).set(page, { revision, blocks }));
      return blocks;
    } catch (error) {
      setFailure({ revision, message: (error as Error).message });
      return [];
    }
  };
  const load = (page: number): Promise<readonly BlockSummary[]> => {
    if (!asked.has(page)) asked.set(page, ask(page));
    return asked.get(page)!;
  };
  const pagesAround = (more: number): number[] => {
    const first = Math.max(pageOf(sight.start) - more, 0);
    const last = Math.min(pageOf(sight.end - 1) + more, pageOf(space.blockCount - 1));
    return Array.from({ length: sight.end > sight.start ? last + 1 - first : 0 }, (_, offset) => first + offset);
  };
  const isLoading = pagesAround(0).some((page) => arrived.get(page)?.revision !== revision);
  useLayoutEffect(() => {
    if (paused) for (const page of pagesAround(isLoading ? 0 : PAGES_AHEAD)) void load(page);
  }, [paused, asked, sight, isLoading]);

  return {
    isLoading,
    error: paused && failure?.revision === revision ? failure.message : undefined,
    at: (index) => arrived.get(pageOf(index))?.blocks[index % PAGE_SIZE],
    fetch: async (index) => (await load(pageOf(index)))[index % PAGE_SIZE],
    indexOf(block) {
      for (const [page, { blocks }] of arrived) {
        const offset = blocks.findIndex(({ id }) => id === block);
        if (offset >= 0) return page * PAGE_SIZE + offset;
      }
      return -1;
    },
  };
}
