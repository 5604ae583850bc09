// The editor that a dump opens in, and the commands that lead to it.
import { dirname } from 'node:path';
import {
  type CustomDocument,
  type CustomReadonlyEditorProvider,
  Disposable,
  TabInputCustom,
  TabInputText,
  type Uri,
  type WebviewPanel,
  window,
} from 'vscode';
import type { ViewerAction, ViewerRequests } from '../../protocol/dump-viewer';
import type { ToPanel } from '../../protocol/webview';
import { messageOf } from '../message';
import { loadPage } from '../panels/load-page';
import { registerHandlers } from '../register';
import { type DumpHold, type Dumps, VIEW_TYPES } from './dumps';
import type { HeldDump } from './held-dump';
import { browseForDumps, oldestFirst, pickNeighbours } from './series';

type ViewerRequest = {
  [Name in keyof ViewerRequests]: { kind: 'request'; id: number; name: Name; args: ViewerRequests[Name]['args'] };
}[keyof ViewerRequests];

export function registerDumpEditor(dumps: Dumps, extensionUri: Uri): Disposable {
  const provider: CustomReadonlyEditorProvider<CustomDocument & DumpHold> = {
    openCustomDocument: (uri) => ({ uri, ...dumps.hold(pathOnDisk(uri)) }),
    resolveCustomEditor: ({ dump }, panel) => {
      serve(panel, dump, dumps);
      loadPage(panel.webview, 'dump', extensionUri);
    },
  };
  return Disposable.from(
    ...Object.values(VIEW_TYPES).map((viewType) =>
      window.registerCustomEditorProvider(viewType, provider, { supportsMultipleEditorsPerDocument: true }),
    ),
    registerHandlers({
      openDump: async (uri?: Uri) => {
        const [path] = uri ? [pathOnDisk(uri)] : await browseForDumps('Open Heap Dump', false, activeFile());
        if (path !== undefined) await dumps.show(path);
      },
      compareDumps: async (_?: Uri, selected?: Uri[]) => {
        const paths = selected?.map(pathOnDisk) ?? activeDump() ?? (await browseForDumps('Compare Heap Dumps', true));
        if (paths.length === 1) await compare(dumps, paths[0], await pickNeighbours(paths[0]));
        else await compare(dumps, paths[0], paths.slice(1));
      },
    }),
  );
}

function pathOnDisk({ scheme, fsPath }: Uri): string {
  if (scheme !== 'file') throw new Error('A heap dump has to be a file on disk. Save a copy, and open that.');
  return fsPath;
}

function activeFile(): string | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof TabInputText && input.uri.scheme === 'file' ? input.uri.fsPath : undefined;
}

function activeDump(): [path: string] | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  const isDump = input instanceof TabInputCustom && Object.values(VIEW_TYPES).includes(input.viewType);
  return isDump ? [pathOnDisk(input.uri)] : undefined;
}

/** A comparison is shown in the editor of its last dump, whose objects it leads to. */
async function compare(dumps: Dumps, own: string, others: readonly string[]): Promise<void> {
  if (others.length === 0) return;
  const paths = (await oldestFirst([own, ...others])).map(({ path }) => path);
  if (paths.length === 1) throw new Error('A dump cannot be compared with itself.');
  await dumps.show(paths.at(-1)!, { earlier: paths.slice(0, -1) });
}

/** Keeps the page told of the dump, and gives each of its requests a result or an error. */
function serve(panel: WebviewPanel, dump: HeldDump, dumps: Dumps): void {
  const { webview } = panel;
  const actions: Record<ViewerAction, () => unknown> = {
    cancel: () => dump.cancel(),
    reopen: () => dump.reopen(),
    compareInFolder: async () => compare(dumps, dump.path, await pickNeighbours(dump.path)),
    compareElsewhere: async () =>
      compare(dumps, dump.path, await browseForDumps('Compare With', true, dirname(dump.path))),
    reverseComparison: () => {
      const [last, ...between] = dump.earlier;
      void dump.compareWith([]);
      return dumps.show(last, { earlier: [dump.path, ...between.reverse()] });
    },
    stopCut: () => dump.stopCut(),
    stopComparing: () => dump.compareWith([]),
  };
  const resultOf = ({ name, args }: ViewerRequest): unknown =>
    name === 'askDump' ? dump.ask(args.question, args.args as never) : actions[args.action]();

  // A reloaded page numbers its requests afresh, so it must not get the replies to its predecessor's.
  let page = 0;
  const post = (message: ToPanel): void => void webview.postMessage(message);
  const show = (): void => post({ kind: 'dump', dump: dump.shown });
  const subscriptions = Disposable.from(
    dump.onDidChange(show),
    webview.onDidReceiveMessage(async (message: { kind: 'ready' } | ViewerRequest) => {
      if (message.kind === 'ready') {
        page++;
        return show();
      }
      const [asker, { id }] = [page, message];
      try {
        const result = (await resultOf(message)) ?? {};
        if (asker === page) post({ kind: 'result', id, result });
      } catch (error) {
        if (asker === page) post({ kind: 'error', id, message: messageOf(error) });
      }
    }),
  );
  panel.onDidDispose(() => {
    page++;
    subscriptions.dispose();
  });
}
