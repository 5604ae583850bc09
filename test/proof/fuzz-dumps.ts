// npm run fuzz-dumps -- [--minutes N] [--from SEED]
import { parseArgs } from 'node:util';
import { SAMPLES, tryFormat } from './dump-trial';

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '1' }, from: { type: 'string', default: '1000' } },
});
const end = Date.now() + Number(values.minutes) * 60_000;
const counts = { read: 0, refused: 0, findings: 0 };
let seed = Number(values.from);
do {
  for (const format of Object.keys(SAMPLES)) {
    try {
      counts[await tryFormat(format, seed)]++;
    } catch (error) {
      counts.findings++;
      console.log(`seed ${seed} of ${format}\n  ${(error as Error).stack!.split('\n').slice(0, 3).join('\n')}`);
    }
  }
  seed++;
} while (Date.now() < end);
console.log(
  `seeds ${values.from} to ${seed - 1}: ${counts.read} read, ${counts.refused} refused, ${counts.findings} findings`,
);
process.exitCode = counts.findings === 0 ? 0 : 1;
