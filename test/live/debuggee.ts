// A real Node program under the inspector, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { Inspector } from '../../extension/live/program/inspector';
import { NodeProgram } from '../../extension/live/program/program';

/** After `source`, the program evaluates each line that it is sent, in a turn of its event loop, and prints the value. */
export async function debuggee(source) {
  const serve = `require('readline').createInterface(process.stdin).on('line', function serve(line) {
    process.stdout.write(JSON.stringify((0, eval)(line) ?? null) + '\\n');
  });
  process.stdout.write('null\\n');`;
  const child = spawn(process.execPath, ['--inspect=127.0.0.1:0', '--expose-gc', '-e', `${source}\n;${serve}`]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const [banner] = await once(readline.createInterface(child.stderr), 'line');
  await lines.next();

  const inspector = await Inspector.connect(/ws:\S+/.exec(banner)[0]);
  await inspector.send('Runtime.enable');
  const program = await NodeProgram.attach(inspector);
  const heard = { hit: [], collected: [] };
  program.on('hit', (reason) => heard.hit.push(reason));
  program.on('collected', ({ name }) => heard.collected.push(name));

  const send = (line) => child.stdin.write(`${line}\n`);
  const reply = async () => JSON.parse((await lines.next()).value);
  const paused = () => soon(() => program.frames).toBeDefined();
  return {
    child,
    inspector,
    program,
    heard,
    send,
    paused,
    run: (line) => (send(line), reply()),
    /** The line is to reach a `debugger` statement. */
    stopIn: (line) => (send(line), paused()),
    async finish() {
      await inspector.send('Debugger.resume');
      await reply();
      await soon(() => program.frames).toBeUndefined();
    },
  };
}

export function scratchFile() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-live-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return path.join(folder, 'a.heapsnapshot');
}

export function soon(look) {
  return expect.poll(look, { timeout: 30_000, interval: 10 });
}
