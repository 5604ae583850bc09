// npm run bench -- [PART...] [--large] [--rounds N] [--collector NAME]...
import { execFileSync } from 'node:child_process';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { benchAdapter } from './adapter.mjs';
import { benchBigStop } from './big-stop.mjs';
import { benchCompile } from './compile.mjs';
import { benchDumpViews } from './dump-views.mjs';
import { benchDumps } from './dumps.mjs';
import { benchExplore, benchSound } from './explore.mjs';
import { benchGrowth } from './growth.mjs';
import { benchHistory } from './history.mjs';
import { benchLeaks } from './leaks.mjs';
import { benchOverhead } from './overhead.mjs';
import { benchSites } from './sites.mjs';
import { benchSpeed, benchStart } from './speed.mjs';
import { COLLECTORS } from './subjects.mjs';
import { benchTimeline } from './timeline.mjs';

const PARTS = {
  speed: benchSpeed,
  start: benchStart,
  compile: benchCompile,
  adapter: benchAdapter,
  history: benchHistory,
  overhead: benchOverhead,
  growth: benchGrowth,
  'big-stop': benchBigStop,
  explore: benchExplore,
  'explore-sound': benchSound,
  sites: benchSites,
  timeline: benchTimeline,
  dumps: benchDumps,
  'dump-views': benchDumpViews,
  leaks: benchLeaks,
};

/** These take many minutes. */
const ONLY_IF_NAMED = ['dumps', 'dump-views', 'explore-sound', 'leaks'];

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

const parts = positionals.length > 0 ? positionals : Object.keys(PARTS).filter((name) => !ONLY_IF_NAMED.includes(name));
if (parts.length === 1) {
  const machine = `Node ${process.version}, ${os.availableParallelism()} cores`;
  console.log(`\n## ${parts[0]} (medians of ${values.rounds}; ${machine})\n`);
  await PARTS[parts[0]]({ large: values.large, rounds: Number(values.rounds), collectors: values.collector });
} else {
  // A child's peak memory starts at its parent's, so each part has a process of its own.
  const flags = process.argv.slice(2).filter((argument) => !parts.includes(argument));
  for (const part of parts) execFileSync(process.execPath, [process.argv[1], part, ...flags], { stdio: 'inherit' });
}
