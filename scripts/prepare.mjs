// npm runs this before it packs the package, and so also when it installs one from a git URL.
import fs from 'node:fs';
import { ensureDependencies, npm } from './checkout.mjs';
import { ROOT } from './programs.mjs';

// For a git URL it runs twice: first from an `npm install` in the clone, and then to pack. One build is enough.
const { _PACOTE_NO_PREPARE_: isForGitUrl, INIT_CWD: startedIn } = process.env;
if (isForGitUrl && startedIn && fs.realpathSync(startedIn) === ROOT) process.exit();

ensureDependencies();
npm('run', '--silent', 'build');
