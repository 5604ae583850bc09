// Compiling the commands would be half of a short run's time, so they start from the bytecode that the build saved.
// V8 ignores bytecode from another of its versions, but does not check the platform.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

const filename = path.join(__dirname, process.argv[2] === 'run' ? 'run.js' : 'commands.js');
const bytecode = filename.replace(/\.js$/, `-${process.platform}-${process.arch}.bytecode`);
const cachedData = fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined;
const commands = new vm.Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
commands.runInThisContext()(module, require, filename, __dirname);
