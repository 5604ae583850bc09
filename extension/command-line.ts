import { execFile } from 'node:child_process';
import { AS_NODE } from './as-node';

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const TIMEOUT_MS = 30_000;

/** Runs the bundled `tricolor` with `--json`, on the editor's own executable so that no Node is needed on PATH. */
export async function askCommandLine<Result>(cli: string, args: readonly string[], input = ''): Promise<Result> {
  const env = { ...process.env, ...AS_NODE };
  const json = await new Promise<string>((resolve, reject) => {
    const { stdin } = execFile(
      process.execPath,
      [cli, ...args, '--json'],
      { env, maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS },
      (error, output, complaint) => {
        if (error) reject(new Error(/^error: (.*)/m.exec(complaint)?.[1] ?? error.message));
        else resolve(output);
      },
    );
    // A command that refuses its arguments exits without reading, and says why above.
    stdin!.on('error', () => {}).end(input);
  });
  return JSON.parse(json);
}
