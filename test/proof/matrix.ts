// npm run matrix -- [FOLDER...]: the examples, and the scripts in any other folders, in every configuration.
import fs from 'node:fs';
import path from 'node:path';
import { comparerFor, CONFIGURATIONS } from './configurations';

let [runs, differences] = [0, 0];
for (const folder of ['examples', ...process.argv.slice(2)]) {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (!/\.(gcs|script)$/.test(name)) continue;
    const compare = comparerFor(fs.readFileSync(path.join(folder, name), 'utf8'));
    console.log(compare ? name : `${name}: rejected before it runs`);
    for (const configuration of compare ? CONFIGURATIONS : []) {
      const difference = compare!(configuration);
      runs++;
      if (difference !== undefined) console.log(`  ${++differences}. ${JSON.stringify(configuration)}: ${difference}`);
      await new Promise(setImmediate);
    }
  }
}
console.log(`${runs} runs, ${differences} differences`);
process.exitCode = differences === 0 ? 0 : 1;
