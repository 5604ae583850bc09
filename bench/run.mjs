// npm run bench -- [PART...] [--large] [--rounds N] [--collector NAME]...
import os from 'node:os';
import { parseArgs } from 'node:util';
import { benchAdapter } from './adapter.mjs';
import { benchDumpViews } from './dump-views.mjs';
import { benchDumps } from './dumps.mjs';
import { benchExplore, benchSound } from './explore.mjs';
import { benchHistory } from './history.mjs';
import { benchSites } from './sites.mjs';
import { benchSpeed } from './speed.mjs';
import { COLLECTORS } from './subjects.mjs';
import { benchTimeline } from './timeline.mjs';

const PARTS = {
  speed: benchSpeed,
  adapter: benchAdapter,
  history: benchHistory,
  explore: benchExplore,
  'explore-sound': benchSound,
  sites: benchSites,
  timeline: benchTimeline,
  dumps: benchDumps,
  'dump-views': benchDumpViews,
};

/** These take many minutes. */
const ONLY_IF_NAMED = ['dumps', 'dump-views', 'explore-sound'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    large: { type: 'boolean' },
    rounds: { type: 'string', default: '5' },
    collector: { type: 'string', multiple: true, default: COLLECTORS },
  },
});
const unknown = positionals.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no benchmark "${unknown}"; there are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(`Medians of ${values.rounds}; Node ${process.version}, ${os.availableParallelism()} cores`);
for (const name of positionals.length > 0
  ? positionals
  : Object.keys(PARTS).filter((part) => !ONLY_IF_NAMED.includes(part))) {
  console.log(`\n## ${name}\n`);
  await PARTS[name]({ large: values.large, rounds: Number(values.rounds), collectors: values.collector });
}
