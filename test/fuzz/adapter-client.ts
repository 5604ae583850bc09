// The real adapter process, with a folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DebugClient } from '@vscode/debugadapter-testsupport';

export class AdapterClient extends DebugClient {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-fuzz-')));
  readonly child = spawn(process.execPath, [path.resolve('dist/cli.js'), 'dap'], {
    cwd: this.folder,
    env: { ...process.env, TMPDIR: this.folder },
  });
  readonly exited = once(this.child, 'exit');

  constructor() {
    super('node', '', 'tricolor');
    this.connect(this.child.stdout, this.child.stdin);
    this.child.stdin.on('error', () => {});
  }

  async close() {
    this.child.kill();
    await this.exited;
    fs.rmSync(this.folder, { recursive: true });
  }
}
