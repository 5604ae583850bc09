// What the allocation sites' counts add to a stop, on a 64 MB heap of 2 million objects.
import { row } from './figures.mjs';
import { timeToStop, withSession } from './session.mjs';
import { here } from './subjects.mjs';

/** Every stop asks for the overview, so the ratio to that is what the counts add. */
export async function benchSites({ collectors }) {
  row('collector', '', 'overview ms', 'sites ms', 'ratio');
  for (const collector of collectors) {
    await withSession({ program: here('two-million.gcs'), collector, heap: '64M' }, async (client) => {
      const time = async (request) => {
        const start = performance.now();
        await client.customRequest(`tricolor/${request}`, {});
        return performance.now() - start;
      };
      await client.setExceptionBreakpointsRequest({ filters: ['exit'] });
      await timeToStop(client, () => client.configurationDoneRequest());
      const [overview, sites] = [await time('overview'), await time('sites')];
      row(collector, '', overview.toFixed(0), sites.toFixed(0), (sites / overview).toFixed(2));
    });
  }
}
