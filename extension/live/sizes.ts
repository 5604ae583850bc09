// Each variable's retained size, at the end of the line that declares it.
import { debug, Disposable, StatusBarAlignment, window, workspace } from 'vscode';
import { formatBytes } from '../../protocol/format';
import { showFailure } from '../register';
import type { Debuggee, Debuggees } from './debuggees';
import { type FocusedFrame, focusedFrame } from './focus';
import { type LineNote, LineNotes } from './line-notes';
import { linesOfNames } from './names';
import { variablesOf } from './program/frames';
import { snapshotIdOf } from './program/snapshot';
import type { Measured, Snapshots } from './snapshots';
import type { Switch } from './switches';

/** A label on each small function and class would bury the others. */
const LEAST_FUNCTION_BYTES = 64 * 1024;
const LARGEST_COUNT = 3;

interface SizeNote extends LineNote {
  readonly bytes: number;
}

export class RetainedSizes implements Disposable {
  private readonly notes = new LineNotes('editorInlayHint.foreground');
  /** The largest variables are mostly declared out of sight, at the top of the file. */
  private readonly status = window.createStatusBarItem('tricolor.nodeSizes', StatusBarAlignment.Left);
  private readonly subscriptions: Disposable;
  /** The pause for which a snapshot was last asked. Its other frames are labelled from the same one. */
  private pause: { debuggee: Debuggee; frames: unknown; measured?: Measured } | undefined;

  readonly atEveryStop: Switch = {
    label: () => 'Show retained sizes at every stop',
    tooltip: 'Each stop then takes a heap snapshot, which is slow if the heap is large.',
    isOn: ({ showsSizesAtStops }) => showsSizesAtStops,
    set: async (debuggee, isOn) => {
      debuggee.showsSizesAtStops = isOn;
      if (!isOn) this.forget();
      else if (debuggee.program.frames) await this.measure(debuggee);
    },
  };

  constructor(
    private readonly debuggees: Debuggees,
    private readonly snapshots: Snapshots,
  ) {
    this.status.name = 'Tricolor Retained Sizes';
    this.subscriptions = Disposable.from(
      debuggees.onDidChange(() => this.pause?.debuggee.program.frames !== this.pause?.frames && this.forget()),
      debug.onDidChangeActiveStackItem(() => this.follow().catch(showFailure)),
    );
  }

  async measure(debuggee: Debuggee): Promise<void> {
    this.forget();
    const pause: RetainedSizes['pause'] = (this.pause = { debuggee, frames: debuggee.program.frames });
    pause.measured = await this.snapshots.measure(debuggee);
    if (this.pause !== pause) return pause.measured?.dispose();
    if (pause.measured) return this.draw();
    // It was cancelled, and the next stop would only be as slow.
    debuggee.showsSizesAtStops = false;
    this.debuggees.show(debuggee);
  }

  dispose(): void {
    this.forget();
    Disposable.from(this.notes, this.status, this.subscriptions).dispose();
  }

  private async follow(): Promise<void> {
    const { shown } = this.debuggees;
    const isStopped = shown?.program.frames && debug.activeStackItem?.session.id === shown.session.id;
    if (isStopped && shown.showsSizesAtStops && this.pause?.debuggee !== shown) await this.measure(shown);
    else await this.draw();
  }

  private async draw(): Promise<void> {
    const { pause } = this;
    const item = debug.activeStackItem;
    if (!pause?.measured) return;
    const isCurrent = (): boolean => this.pause === pause && debug.activeStackItem === item;
    try {
      const frame = await focusedFrame(pause.debuggee.session);
      const notes = frame ? await notesFor(pause.debuggee, frame, pause.measured) : [];
      if (!isCurrent()) return;
      this.notes.show(notes);
      const largest = notes.toSorted((a, b) => b.bytes - a.bytes).slice(0, LARGEST_COUNT);
      this.status.text = largest.map(({ text }) => text).join(', ') || 'No object of this frame to label';
      if (frame) this.status.show();
      else this.status.hide();
    } catch (error) {
      // A request that crosses with a resume is refused, and that is nothing to report.
      if (isCurrent()) throw error;
    }
  }

  private forget(): void {
    this.pause?.measured?.dispose();
    this.pause = undefined;
    this.notes.show([]);
    this.status.hide();
  }
}

async function notesFor({ program }: Debuggee, frame: FocusedFrame, measured: Measured): Promise<SizeNote[]> {
  const { path, scopes, index } = frame;
  const document = path && (await workspace.openTextDocument(path).then(undefined, () => undefined));
  if (!document || !program.frames?.[index]) return [];
  const text = document.getText().split(/\r\n|\r|\n/);
  const places = scopes.map(({ line = 1, endLine }) => ({ line, names: linesOfNames(text.slice(line - 1, endLine)) }));

  const variables = await variablesOf(program.inspector, program.frame(index));
  const sized = variables.map(async ({ name, scope, value }) => {
    const offset = places[scope]?.names.get(name);
    if (offset === undefined || /^\s*import\b/.test(text[places[scope].line + offset - 1])) return [];
    const id = await snapshotIdOf(program.inspector, value.objectId!);
    const bytes = id && (await measured.retainedSize(id));
    if (!bytes || (value.type === 'function' && bytes < LEAST_FUNCTION_BYTES)) return [];
    return { path, line: places[scope].line + offset, bytes, text: `${name} retains ${formatBytes(bytes)}` };
  });
  return (await Promise.all(sized)).flat();
}
