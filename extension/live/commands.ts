// Live Node. Until one of these commands is used, nothing here reaches a program.
import { Disposable, type ExtensionContext, window } from 'vscode';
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

  async function paused(): Promise<[Debuggee, FocusedFrame]> {
    const debuggee = await debuggees.inFocus();
    const frame = debuggee.program.frames && (await focusedFrame(debuggee.session));
    if (!frame) throw new Error('Pause the program, and select one of its frames.');
    return [debuggee, frame];
  }

  return Disposable.from(
    debuggees,
    timeline,
    sizes,
    snapshots,
    reportEvents(debuggees),
    showHeapView(debuggees, [...BREAKPOINTS, sizes.atEveryStop]),
    registerHandlers({
      async 'node.whyAlive'(clicked: unknown) {
        const [debuggee, frame] = await paused();
        const { program } = debuggee;
        const watch = program.watches.all.find((each) => each === clicked);
        if (watch) return snapshots.explain(debuggee, (group) => program.watches.objectOf(watch, group));
        const subject = await subjectOf(frame, clicked);
        if (!subject) return;
        await snapshots.explain(debuggee, (group) =>
          objectNamed(program.inspector, program.frame(frame.index), subject, group),
        );
      },
      'node.showSizes': async () => sizes.measure((await paused())[0]),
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
