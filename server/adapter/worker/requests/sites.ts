// What the allocation sites' lenses, and the map that lights their cells, ask.
import * as v from 'valibot';
import type { Inspector } from '../../../../core/inspect/inspector';
import { cellsOfSite, describeSites } from '../../../../core/inspect/sites';
import type { Work } from '../../../../core/work';
import type { Site, SiteRequests } from '../../../../protocol/sites';
import { address, RequestError } from '../../arguments';
import { Deferred } from '../backlog';
import type { Stop } from '../stop';
import { type Handler, handler } from './handler';

const MAX_BLOCKS = 1024;

/** The editor and the map both ask at each stop. */
const described = new WeakMap<Inspector, Site[]>();

function* sitesAt({ inspector, path }: Stop, text: string): Work<{ sites: Site[] }> {
  if (!described.has(inspector)) described.set(inspector, yield* describeSites(inspector, path, text));
  return { sites: described.get(inspector)! };
}

export const SITE_REQUESTS: {
  readonly [Name in keyof SiteRequests as `tricolor/${Name}`]: Handler<SiteRequests[Name]['result']>;
} = {
  'tricolor/sites': handler({}, ({ stop, launched }) => new Deferred(sitesAt(stop, launched.script.text))),

  'tricolor/siteCells': handler(
    { site: v.string(), blocks: v.pipe(v.array(address), v.maxLength(MAX_BLOCKS, `expected at most ${MAX_BLOCKS}`)) },
    ({ stop }, { site, blocks }) => {
      const isKnown = /^\d+$/.test(site) && Number(site) < stop.machine.program.sites.length;
      if (!isKnown) throw new RequestError(`There is no allocation site ${site}.`);
      return { cells: blocks.map((block) => cellsOfSite(stop.inspector, Number(site), block)) };
    },
  ),
};
