// The process that holds a dump for the editor, which talks to it over Node's IPC channel.
import type { ToHolder } from '../../protocol/dump-viewer';
import { DumpHolder } from './holder';

const holder = new DumpHolder((message) => process.send!(message));
process.on('message', (request: ToHolder) => void holder.handle(request));
process.on('disconnect', () => process.exit());
