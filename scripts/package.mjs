// Writes tricolor.vsix. The manifest's `files` says what goes in; the bundles already hold every dependency.
import { createVSIX } from '@vscode/vsce';
import { VSIX } from './checkout.mjs';
import { ROOT } from './programs.mjs';

await createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
  skipLicense: true,
});
