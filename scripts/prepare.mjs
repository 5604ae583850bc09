// npm runs this before it packs the package, and so also when it installs one from a git URL.
import fs from 'node:fs';
import { ensureDependencies, npm } from './checkout.mjs';
import { ROOT } from './programs.mjs';

// For a git URL it runs twice: first from an `npm install` in the clone, and then to pack. One build is enough.
const { _PACOTE_NO_PREPARE_: isForGitUrl, INIT_CWD: startedIn } = process.env;
if (isForGitUrl && startedIn && fs.realpathSync(startedIn) === ROOT) {
  if (process.env.npm_config_global === 'true' && process.env.npm_config_install_links !== 'true') {
    console.error(
      'To install globally from a git URL, add --install-links: npm would link to a clone that it then deletes.',
    );
    process.exitCode = 1;
  }
  process.exit();
}

ensureDependencies();
npm('run', '--silent', 'build');
