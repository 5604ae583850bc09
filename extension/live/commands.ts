// Live Node. Until one of these commands is used, nothing here reaches a program.
import { commands, Disposable, type ExtensionContext, window } from 'vscode';
import { formatBytes } from '../../protocol/format';
import type { Dumps } from '../dump/dumps';
import { registerHandlers } from '../register';
import { type Debuggee, Debuggees } from './debuggees';
import { type FocusedFrame, focusedFrame, subjectOf } from './focus';
import { showHeapView } from './heap-view';
import { objectNamed } from './program/frames';
import type { Watch } from './program/watches';
import { RetainedSizes } from './sizes';
import { Snapshots } from './snapshots';
import { reportEvents } from './stops';
import { BREAKPOINTS, chooseBreakpoint } from './switches';
import { NodeTimeline } from './timeline';

const STATUS_MS = 8000;

export function registerLiveNode(context: ExtensionContext, dumps: Dumps): Disposable {
  const debuggees = new Debuggees();
  const timeline = new NodeTimeline(context.extensionUri, debuggees);
  const snapshots = new Snapshots(dumps);
  const sizes = new RetainedSizes(debuggees, snapshots);

  /** The handler of a command that needs a paused program. For one that is running, it offers to pause. */
  function whenPaused(
    title: string,
    act: (debuggee: Debuggee, frame: FocusedFrame, clicked: unknown) => Promise<void>,
  ): (clicked: unknown) => Promise<void> {
    return async (clicked: unknown): Promise<void> => {
      const debuggee = await debuggees.inFocus();
      if (!debuggee.program.frames) return void offerPause(title);
      const frame = await focusedFrame(debuggee.session);
      if (!frame) throw new Error("Select one of the program's frames in the Call Stack view.");
      await act(debuggee, frame, clicked);
    };
  }

  return Disposable.from(
    debuggees,
    timeline,
    sizes,
    snapshots,
    reportEvents(debuggees),
    showHeapView(debuggees, [...BREAKPOINTS, sizes.atEveryStop]),
    registerHandlers({
      'node.whyAlive': whenPaused('Why Is This Alive?', async (debuggee, frame, clicked) => {
        const { program } = debuggee;
        const watch = program.watches.all.find((each) => each === clicked);
        if (watch) return snapshots.explain(debuggee, (group) => program.watches.objectOf(watch, group));
        const subject = await subjectOf(frame, clicked);
        if (!subject) return;
        await snapshots.explain(debuggee, (group) =>
          objectNamed(program.inspector, program.frame(frame.index), subject, group),
        );
      }),
      'node.showSizes': whenPaused('Show Retained Sizes', (debuggee) => sizes.measure(debuggee)),
      'node.showTimeline': async () => timeline.show(await debuggees.inFocus()),
      'node.breakOnGc': async () => chooseBreakpoint(await debuggees.inFocus()),
      'node.watch': whenPaused('Watch for Collection', async ({ program }, frame, clicked) => {
        const subject = await subjectOf(frame, clicked);
        if (subject) await program.watch(frame.index, subject);
      }),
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

async function offerPause(title: string): Promise<void> {
  const message = `“${title}” needs a paused program. Pause it, and ask again. An idle program pauses when it next runs.`;
  if (await window.showInformationMessage(message, 'Pause'))
    await commands.executeCommand('workbench.action.debug.pause');
}
