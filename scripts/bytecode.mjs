// Runs a script on the named bundle of commands, and saves V8's bytecode for all that it used. server/cli/launch.ts loads it.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { ROOT } from './programs.mjs';

const bundle = process.argv[2];
const dist = path.join(ROOT, 'dist');
const filename = path.join(dist, `${bundle}.js`);
const bytecode = path.join(dist, `${bundle}-${process.platform}-${process.arch}.bytecode`);
const require = createRequire(filename);
const commands = new vm.Script(fs.readFileSync(filename, 'utf8'), { filename });
process.argv.splice(2, Infinity, 'run', path.join(ROOT, 'examples', '01-first-collection.gcs'));
process.on('exit', () => fs.writeFileSync(bytecode, commands.createCachedData()));
commands.runInThisContext()({ require, exports: {} }, require, filename, dist);
