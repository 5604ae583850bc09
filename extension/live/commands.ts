// Live Node. Until one of these commands is used, nothing here reaches a program.
import { Disposable, type ExtensionContext, window } from 'vscode';
import { formatBytes } from '../../protocol/format';
import { registerHandlers } from '../register';
import { type Debuggee, Debuggees } from './debuggees';
import { type FocusedFrame, focusedFrame, subjectOf } from './focus';
import { showHeapView } from './heap-view';
import type { Watch } from './program/watches';
import { reportEvents } from './stops';
import { BREAKPOINTS, chooseBreakpoint } from './switches';
import { NodeTimeline } from './timeline';

const STATUS_MS = 8000;

export function registerLiveNode(context: ExtensionContext): Disposable {
  const debuggees = new Debuggees();
  const timeline = new NodeTimeline(context.extensionUri, debuggees);

  async function paused(): Promise<[Debuggee, FocusedFrame]> {
    const debuggee = await debuggees.inFocus();
    const frame = debuggee.program.frames && (await focusedFrame(debuggee.session));
    if (!frame) throw new Error('Pause the program, and select one of its frames.');
    return [debuggee, frame];
  }

  return Disposable.from(
    debuggees,
    timeline,
    reportEvents(debuggees),
    showHeapView(debuggees, BREAKPOINTS),
    registerHandlers({
      'node.showTimeline': async () => timeline.show(await debuggees.inFocus()),
      'node.breakOnGc': async () => chooseBreakpoint(await debuggees.inFocus()),
      async 'node.watch'(clicked: unknown) {
        const [{ program }, frame] = await paused();
        const subject = await subjectOf(frame, clicked);
        if (subject) await program.watch(frame.index, subject);
      },
      'node.unwatch': (watch: Watch) => debuggees.shown?.program.unwatch(watch),
      async 'node.collectGarbage'() {
        const { program } = await debuggees.inFocus();
        await program.collectGarbage();
        window.setStatusBarMessage(`Collected: ${formatBytes(program.history.used)} still in use`, STATUS_MS);
      },
      'node.detach': () => debuggees.shown?.program.detach(),
    }),
  );
}
