// npm run fuzz -- [--minutes N] [--from SEED] [--collector NAME]
import { parseArgs } from 'node:util';
import { randomSettings } from '../programs/settings';
import { COLLECTOR_NAMES } from '../run';
import { tryRandomProgram } from './trial';

const { values } = parseArgs({
  options: {
    minutes: { type: 'string', default: '1' },
    from: { type: 'string', default: '1000' },
    collector: { type: 'string', multiple: true, default: COLLECTOR_NAMES },
  },
});
const end = Date.now() + Number(values.minutes) * 60_000;
let [seed, findings] = [Number(values.from), 0];
do {
  for (const collector of values.collector) {
    try {
      tryRandomProgram(seed, collector);
    } catch (error) {
      findings++;
      console.log(
        `seed ${seed} with ${JSON.stringify(randomSettings(seed, collector))}\n  ${(error as Error).stack!.split('\n').slice(0, 3).join('\n')}`,
      );
    }
  }
  seed++;
  // The heaps of finished machines are given back only between turns of the event loop.
  await new Promise(setImmediate);
} while (Date.now() < end);
console.log(`seeds ${values.from} to ${seed - 1} on ${values.collector.join(', ')}: ${findings} findings`);
process.exitCode = findings === 0 ? 0 : 1;
