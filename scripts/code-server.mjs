// Finds code-server (VS Code in a browser), or installs conda-forge's build into the user's cache.
import fs from 'node:fs';
import path from 'node:path';
import { findOrInstall } from './conda.mjs';

/** The executable's path, or undefined when there is none and none can be installed. */
export function findOrInstallCodeServer() {
  return findOrInstall({ name: 'code-server', version: '4.114.0', program: 'code-server' });
}

/** The environment and arguments that keep code-server's settings, extensions and logs inside `profile`. */
export function isolate(codeServer, profile, settings) {
  const user = path.join(profile, 'data', 'User');
  const settingsFile = path.join(user, 'settings.json');
  fs.mkdirSync(user, { recursive: true });
  if (!fs.existsSync(settingsFile)) fs.writeFileSync(settingsFile, JSON.stringify(settings, null, 2));
  // Without a config file of its own, code-server creates one in the home directory.
  fs.writeFileSync(path.join(profile, 'config.yaml'), 'auth: none\ncert: false\n');

  const env = {
    ...process.env,
    // conda-forge's launcher runs the first `node` on PATH, not the one installed beside it.
    PATH: path.dirname(fs.realpathSync(codeServer)) + path.delimiter + process.env.PATH,
    XDG_DATA_HOME: path.join(profile, 'xdg'),
  };
  delete env.PORT; // Would override --bind-addr.
  delete env.CODE_SERVER_HOST; // Likewise.
  delete env.VSCODE_IPC_HOOK_CLI; // Would hand the request to an editor already running.

  const args = [
    `--config=${path.join(profile, 'config.yaml')}`,
    `--user-data-dir=${path.join(profile, 'data')}`,
    `--extensions-dir=${path.join(profile, 'extensions')}`,
  ];
  return { env, args };
}

/** There is no password, so the server listens on loopback only. Port 0 lets the system pick, and the log names it. */
export const SERVE_LOCALLY = [
  '--bind-addr=127.0.0.1:0',
  '--auth=none',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-workspace-trust',
  '--disable-getting-started-override',
  '--disable-proxy',
];

export function originIn(log) {
  return /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log)?.[1];
}

/** Settings for a window that shows the workspace and nothing else. */
export const QUIET_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'security.workspace.trust.enabled': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'remote.autoForwardPorts': false,
  'editor.fontSize': 13,
  'debug.toolBarLocation': 'commandCenter',
};
