// `npm start`: opens the examples in the best editor to hand, or runs one in the terminal.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { installAndPackage, VSIX } from './checkout.mjs';
import { findOrInstallCodeServer, isolate, originIn, QUIET_SETTINGS, SERVE_LOCALLY } from './code-server.mjs';
import { CACHE } from './conda.mjs';
import { findOnPath, ROOT, run } from './programs.mjs';

const EXAMPLES = path.join(ROOT, 'examples');
const FIRST_EXAMPLE = path.join(EXAMPLES, '01-first-collection.gcs');

/** A development host loads the extension into that one window, and installs nothing. */
function openDesktopEditor(code) {
  console.log('Opening the examples in VS Code. Press F5 there to stop at the first collection.');
  return run(code, ['--new-window', `--extensionDevelopmentPath=${ROOT}`, EXAMPLES, FIRST_EXAMPLE]);
}

function serveEditor(codeServer) {
  const { env, args } = isolate(codeServer, path.join(CACHE, 'profile'), QUIET_SETTINGS);
  // Relative paths, because conda-forge's launcher splits its arguments at spaces.
  const installed = run(codeServer, [...args, '--install-extension', path.relative(ROOT, VSIX), '--force'], { env });
  if (installed !== 0) return installed;

  const server = spawn(codeServer, [...args, ...SERVE_LOCALLY, path.relative(ROOT, EXAMPLES)], {
    cwd: ROOT,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  // The launcher passes no signal on, so end its whole process group.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.kill(-server.pid));

  let log = '';
  server.stdout.on('data', function awaitAddress(text) {
    const origin = originIn((log += text));
    if (!origin) return;
    server.stdout.off('data', awaitAddress);
    announce(origin);
  });
  return new Promise((resolve) => {
    server.on('close', (status) => {
      if (status) console.error(`${log}code-server stopped with status ${status}.`);
      resolve(status ?? 0);
    });
  });
}

function announce(origin) {
  const file = `vscode-remote://${new URL(origin).host}${pathToFileURL(FIRST_EXAMPLE).pathname}`;
  const url = `${origin}/?${new URLSearchParams({ folder: EXAMPLES, payload: JSON.stringify([['openFile', file]]) })}`;
  console.log(`
Tricolor is at ${origin}/

Open ${path.basename(FIRST_EXAMPLE)} there and press F5. Ctrl+C here stops the editor.
It listens on this machine only, and asks for no password.`);
  const opener = findOnPath(process.platform === 'darwin' ? 'open' : 'xdg-open');
  if (opener && process.stdout.isTTY) spawn(opener, [url], { detached: true, stdio: 'ignore' }).unref();
}

function runInTerminal() {
  const example = path.relative(ROOT, FIRST_EXAMPLE);
  console.log(`No editor was found, so here is ${example} in the terminal.\n`);
  const status = run(process.execPath, [path.join('dist', 'cli.js'), 'run', example]);
  console.log(`
To see the heap, put one of these on PATH and run "npm start" again:
  code          Visual Studio Code, https://code.visualstudio.com
  code-server   VS Code in a browser, https://github.com/coder/code-server
  micromamba    with which "npm start" installs code-server for you
Or install ${path.basename(VSIX)} in your editor with "Extensions: Install from VSIX...".`);
  return status;
}

function start() {
  const code = findOnPath('code');
  if (code) return openDesktopEditor(code);
  const codeServer = findOrInstallCodeServer();
  return codeServer ? serveEditor(codeServer) : runInTerminal();
}

installAndPackage();
process.exitCode = await start();
