// The Compare panels, one for each script.
import path from 'node:path';
import {
  Disposable,
  type ExtensionContext,
  ThemeIcon,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import type { CompareRequests, CompareView } from '../../protocol/compare/panel';
import { namesFile } from '../../protocol/own';
import type { ToPanel } from '../../protocol/webview';
import { chosenCollectors } from '../debug/launch';
import type { HeapFocus } from '../heap-focus';
import { messageOf } from '../message';
import { loadPage } from '../panels/load-page';
import type { Panels } from '../panels/panels';
import { registerHandlers } from '../register';
import { columnOf, scriptInView } from '../scripts';
import { offeredCollectors, offeredOptions } from './offers';
import { PauseOpener } from './open-pause';
import { CompareSession } from './session';

type Request = {
  [Name in keyof CompareRequests]: { kind: 'request'; id: number; name: Name; args: CompareRequests[Name]['args'] };
}[keyof CompareRequests];

export function registerCompare(context: ExtensionContext, focus: HeapFocus, runPanels: Panels): Disposable {
  const panels = new Map<string, WebviewPanel>();
  const opener = new PauseOpener(focus);

  async function show(subject: unknown): Promise<void> {
    const script = subject instanceof Uri ? subject : scriptInView()?.uri;
    if (script === undefined) throw new Error('Open a .gcs script to compare collectors on.');
    if (script.scheme === 'untitled') throw new Error('Save the script before comparing collectors on it.');
    const view = await firstView(context, script);
    if (panels.has(view.script)) return panels.get(view.script)!.reveal();
    // In the script's own column: the charts need the width, until a debugger is opened from them.
    const panel = window.createWebviewPanel(
      'tricolor.compare',
      `Compare ${path.basename(view.script)}`,
      ViewColumn.Active,
    );
    panels.set(view.script, panel);
    panel.onDidDispose(() => panels.delete(view.script));
    connect(context, panel, view, opener, runPanels);
  }
  return Disposable.from(registerHandlers({ compare: show }), {
    dispose: () => [...panels.values()].forEach((panel) => panel.dispose()),
  });
}

async function firstView(context: ExtensionContext, script: Uri): Promise<CompareView> {
  // The collector of the user's own that the script is set to run on is the one that they came to compare.
  const chosen = workspace.isTrusted ? [chosenCollectors.get(script.fsPath)].filter(namesFile) : [];
  const collectors = await offeredCollectors(script, chosen);
  const builtIn = collectors.flatMap(({ id }) => (namesFile(id as unknown) ? [] : [id]));
  return {
    script: script.fsPath,
    collectors,
    options: offeredOptions(context),
    isTrusted: workspace.isTrusted,
    order: { collectors: [...builtIn, ...chosen], heaps: '', option: '', values: '', findsSmallestHeap: true },
    isRunning: true,
    isOutOfDate: false,
  };
}

function connect(
  context: ExtensionContext,
  panel: WebviewPanel,
  view: CompareView,
  opener: PauseOpener,
  runPanels: Panels,
): void {
  const { webview } = panel;
  let isOpen = true;
  const post = (message: ToPanel): void => void (isOpen && webview.postMessage(message));
  const show = (): void => post({ kind: 'compare', view: session.view });
  const stepAside = (): Promise<void> => runPanels.host(panel, columnOf(view.script));
  const session = new CompareSession(view, context.asAbsolutePath('dist/cli.js'), opener, show, stepAside);
  const subscriptions = Disposable.from(
    webview.onDidReceiveMessage(async (message: Request | { kind: 'ready' }) => {
      if (message.kind === 'ready') return session.lookForChanges().then(show);
      try {
        post({ kind: 'result', id: message.id, result: (await answer(session, message)) ?? {} });
      } catch (error) {
        post({ kind: 'error', id: message.id, message: messageOf(error) });
      }
    }),
    workspace.onDidSaveTextDocument(() => session.lookForChanges()),
    workspace.onDidGrantWorkspaceTrust(() => session.update({ isTrusted: true })),
  );
  panel.iconPath = new ThemeIcon('graph');
  panel.onDidDispose(() => {
    isOpen = false;
    session.cancel();
    subscriptions.dispose();
  });
  loadPage(webview, 'compare', context.extensionUri);
  void session.compare(view.order);
}

function answer(session: CompareSession, request: Request): unknown {
  switch (request.name) {
    case 'compare':
      return void session.compare(request.args);
    case 'cancelComparison':
      return session.cancel();
    case 'addCollector':
      return session.addCollector();
    case 'exportComparison':
      return session.export(request.args.as);
    case 'openPause':
      return session.openPause(request.args.run, request.args.pause);
    default:
      throw new Error('This panel takes no such request.');
  }
}
