import { execFile } from 'node:child_process';
import type { Decoded, LayoutList } from '../protocol/decode';

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const TIMEOUT_MS = 30_000;

/** Runs the bundled `tricolor decode`, on the editor's own executable so that no Node is needed on PATH. */
export class Decoder {
  constructor(private readonly cli: string) {}

  layouts(): Promise<LayoutList> {
    return this.run('--list', '');
  }

  decode(layout: string, text: string): Promise<Decoded> {
    return this.run(`--as=${layout}`, text);
  }

  private async run<Result>(flag: string, input: string): Promise<Result> {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    const json = await new Promise<string>((resolve, reject) => {
      const { stdin } = execFile(
        process.execPath,
        [this.cli, 'decode', flag, '--json'],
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
}
