// npm runs this before it packs the package, and so also when it installs one from a git URL.
import { ensureDependencies, npm } from './checkout.mjs';

ensureDependencies();
npm('run', '--silent', 'build');
