// Installs from conda-forge what `npm test` would. It needs no `npm ci` first, so the two can run at once.
import { findOrInstallCodeServer } from './code-server.mjs';
import { findOrInstall } from './conda.mjs';
import { BUN, JDK } from './runtimes.mjs';

findOrInstallCodeServer();
for (const runtime of [BUN, JDK]) findOrInstall(runtime);
