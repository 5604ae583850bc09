import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { debug, type DebugConfiguration, Uri, workspace } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import type { ComparedRun, Pause } from '../../protocol/compare/comparison';
import { stopRun } from '../debug/restart';
import { Run } from '../debug/run';
import { makeWayFor } from '../debug/runs';
import type { HeapFocus } from '../heap-focus';
import { collectorLabel } from '../own/files';

/** Takes the debugger to pauses. It has one session at a time, which it keeps for as long as the run is the same. */
export class PauseOpener {
  private opened: { run: Run; configuration: DebugConfiguration } | undefined;
  private latest = Promise.resolve();

  constructor(private readonly focus: HeapFocus) {}

  /** One after the other, so that a double click starts one session. `stepAside` makes room for the script. */
  open(program: string, run: ComparedRun, pause: Pause, stepAside: () => Promise<void>): Promise<void> {
    const visit = (): Promise<void> => this.visit(program, run, pause, stepAside);
    return (this.latest = this.latest.then(visit, visit));
  }

  private async visit(
    program: string,
    { collector, options }: ComparedRun,
    { moment }: Pause,
    stepAside: () => Promise<void>,
  ): Promise<void> {
    const name = `${path.basename(program)} on ${collectorLabel(collector)}`;
    const configuration = { type: DEBUG_TYPE, request: 'launch', name, program, ...options, stopOnEntry: true };
    const live = this.opened?.run.shown.status === 'ended' ? undefined : this.opened;
    const isNew = !isDeepStrictEqual(live?.configuration, configuration);
    if (isNew) {
      if (live) await stopRun(live.run);
      await makeWayFor('The pause');
    }
    await stepAside();
    if (isNew) {
      const run = await this.launch(configuration);
      this.opened = run && { run, configuration };
    }
    await this.opened?.run.request('jump', { moment });
  }

  /** For when the script has changed, so that the session no longer has the run that was compared. */
  forget(): void {
    if (this.opened) this.opened = { ...this.opened, configuration: { ...this.opened.configuration, name: '' } };
  }

  /** Undefined if it does not come to its first stop, of which the editor has told the user. */
  private async launch(configuration: DebugConfiguration): Promise<Run | undefined> {
    const folder = workspace.getWorkspaceFolder(Uri.file(configuration.program));
    if (!(await debug.startDebugging(folder, { ...configuration }))) return undefined;
    const run = this.focus.heap;
    if (!(run instanceof Run) || run.session.configuration.name !== configuration.name) return undefined;
    await new Promise<void>((resolve) => {
      const look = (): void => {
        if (run.shown.status === 'running') return;
        listening.dispose();
        resolve();
      };
      const listening = run.onDidChange(look);
      look();
    });
    return run.isPaused ? run : undefined;
  }
}
