import path from 'node:path';
import { Session } from './session';

new Session(path.join(__dirname, 'machine-worker.js')).start(process.stdin, process.stdout);
