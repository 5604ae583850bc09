import { commands, type Disposable, type TextDocumentShowOptions, Uri } from 'vscode';
import { HeldDump } from './held-dump';

/** One editor under two names, since a view type is the default for all its files or for none. */
export const VIEW_TYPES = { byDefault: 'tricolor.dump', onRequest: 'tricolor.jsonDump' };

/** A share in an open dump. The process ends when the last share is disposed of. */
export interface DumpHold {
  readonly dump: HeldDump;
  dispose(): void;
}

/** The dumps that are open: one process for a file, however many editors and commands use it. */
export class Dumps implements Disposable {
  private readonly open = new Map<string, { dump: HeldDump; holds: Set<DumpHold> }>();

  constructor(private readonly bundle: string) {}

  /** Starts to open the file, unless it is open. No editor appears. */
  hold(path: string): DumpHold {
    // As an editor spells it, which differs in the drive letter's case.
    const { fsPath } = Uri.file(path);
    const entry = this.open.get(fsPath) ?? { dump: new HeldDump(this.bundle, fsPath), holds: new Set() };
    this.open.set(fsPath, entry);
    const hold: DumpHold = {
      dump: entry.dump,
      dispose: () => {
        if (!entry.holds.delete(hold) || entry.holds.size > 0) return;
        this.open.delete(fsPath);
        entry.dump.close();
      },
    };
    entry.holds.add(hold);
    return hold;
  }

  /** Shows a dump in its editor: at the object with `fileId`, such as `@1234`, or as the last after `earlier` ones. */
  async show(
    path: string,
    { fileId, earlier, ...placing }: { fileId?: string; earlier?: readonly string[] } & TextDocumentShowOptions = {},
  ): Promise<void> {
    const hold = this.hold(path);
    try {
      if (earlier) void hold.dump.compareWith(earlier);
      if (fileId !== undefined || earlier) hold.dump.want({ fileId, comparison: earlier !== undefined });
      const viewType = /\.json(\.gz)?$/i.test(path) ? VIEW_TYPES.onRequest : VIEW_TYPES.byDefault;
      await commands.executeCommand('vscode.openWith', Uri.file(path), viewType, { preview: false, ...placing });
    } finally {
      hold.dispose();
    }
  }

  dispose(): void {
    for (const { dump } of this.open.values()) dump.close();
  }
}
