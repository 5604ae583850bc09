// Runs the VS Code server that is inside code-server. Its own launcher could not leave out built-in extensions.
import { execFile, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { findOrInstallCodeServer, QUIET_SETTINGS } from '../../scripts/code-server.mjs';
import { findOnPath, isExecutable } from '../../scripts/programs.mjs';
import { until } from './until.mjs';

const SETTINGS = {
  ...QUIET_SETTINGS,
  // Animations only cost frames.
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  // For the Node programs that tests debug, since PATH has no Node.
  'debug.javascript.defaultRuntimeExecutable': { 'pwa-node': process.execPath },
};

/** Each of the others would be read, and some started, in every window. */
const BUILT_IN_EXTENSIONS = [
  ...['theme-defaults', 'theme-seti', 'ms-vscode.js-debug', 'media-preview', 'markdown-language-features'],
  ...['javascript', 'typescript-basics', 'json', 'log', 'markdown-basics'],
];

/** All that is on the editor's PATH. Node is not, so every test shows that the extension needs none. */
const PROGRAMS = ['sh', 'bash', 'ps', 'pgrep', 'kill'];

/** Where conda-forge, code-server's own releases and npm put things, seen from the launcher. */
function findInstallation() {
  const launcher = findOrInstallCodeServer();
  if (!launcher) throw new Error('A real editor needs code-server, or micromamba to install it with.');
  const near = (...places) => places.map((place) => path.resolve(path.dirname(fs.realpathSync(launcher)), place));
  const vscode = near('../share/code-server', '..', '../..', '../lib/code-server')
    .map((root) => path.join(root, 'lib', 'vscode'))
    .find((folder) => fs.existsSync(folder));
  if (!vscode) throw new Error(`There is no lib/vscode near ${launcher}.`);
  const node = near('node', '../lib/node', '../lib/code-server/lib/node').find(isExecutable) ?? process.execPath;
  return { vscode, node };
}

function folderOfLinks(folder, targets) {
  fs.mkdirSync(folder);
  for (const target of targets) fs.symlinkSync(target, path.join(folder, path.basename(target)));
  return folder;
}

/**
 * Serves on a free loopback port until this process exits, and keeps everything in `temp`, which it then deletes.
 * There is no password: use it only where every local user is trusted.
 */
export async function startServer(vsix, temp) {
  const { vscode, node } = findInstallation();
  const builtIn = BUILT_IN_EXTENSIONS.map((name) => path.join(vscode, 'extensions', name));
  const args = [
    path.join(vscode, 'out', 'server-main.js'),
    `--server-data-dir=${temp}`,
    `--builtin-extensions-dir=${folderOfLinks(path.join(temp, 'built-in'), builtIn)}`,
  ];
  const env = {
    ...process.env,
    PATH: folderOfLinks(path.join(temp, 'bin'), PROGRAMS.map((name) => findOnPath(name)).filter(Boolean)),
    NODE_COMPILE_CACHE: path.join(temp, 'compiled'),
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: path.join(temp, 'xdg'),
  };
  delete env.CODE_SERVER_PARENT_PID; // Would leave the server waiting for code-server to start it.
  await promisify(execFile)(node, [...args, ...[vsix].flat().map((file) => `--install-extension=${file}`)], { env });

  const serve = [
    ...['--host=127.0.0.1', '--port=0', '--without-connection-token', '--accept-server-license-terms'],
    ...['--telemetry-level=off', '--disable-workspace-trust', '--force-disable-user-env'],
    // The extension host of a closed window would otherwise wait for hours.
    '--reconnection-grace-time=1',
  ];
  // It leads a process group, so that its descendants end with it.
  const server = spawn(node, [...args, ...serve], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  // This waits for its input to close, so it cleans up even if this process is killed, as Vitest's workers are.
  const cleanUp = 'read _; kill -9 -"$1"; sleep 2; rm -rf "$2"';
  const janitor = spawn('sh', ['-c', cleanUp, 'sh', server.pid, temp], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
  const port = await until('the editor to listen', 120_000, () => {
    if (server.exitCode !== null) throw new Error(`The editor's server exited:\n${log}`);
    return /listening on (\d+)/.exec(log)?.[1];
  });

  return {
    origin: `http://127.0.0.1:${port}`,
    end: () => janitor.stdin.end(),
    /** Forgets what earlier windows saved on the server. */
    reset(settings) {
      const user = path.join(temp, 'data', 'User');
      fs.rmSync(user, { recursive: true, force: true, maxRetries: 5 });
      fs.mkdirSync(user, { recursive: true });
      fs.writeFileSync(path.join(user, 'settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
    },
  };
}
