// The side bar's view with a tour's text. It exists only while a tour is on.
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, debug, type Disposable, type Uri, type WebviewView, window } from 'vscode';
import type { GuideRequest } from '../../protocol/tour';
import type { ToPanel } from '../../protocol/webview';
import { loadPage } from '../panels/load-page';
import { showFailure } from '../register';
import type { Guide } from './guide';

const VIEW_ID = 'tricolor.tour';
/** A view that is covered at once never loads. */
const LOAD_PATIENCE_MS = 10_000;
/** The editor focuses no frame if its window is in the background, or another session has stopped. */
const FRAME_PATIENCE_MS = 1000;

export class TourView implements Disposable {
  private readonly registration: Disposable;
  private view: WebviewView | undefined;
  private onReady = (): void => {};

  constructor(
    private readonly guide: Guide,
    private readonly extensionUri: Uri,
  ) {
    this.registration = window.registerWebviewViewProvider(VIEW_ID, { resolveWebviewView: (view) => this.adopt(view) });
  }

  /** Resolves when the page has loaded, since a panel that starts alongside the first webview can stay blank. */
  async open(): Promise<void> {
    if (this.view?.visible) return;
    const loaded = new Promise<void>((resolve) => (this.onReady = resolve));
    await commands.executeCommand('setContext', 'tricolor.isTouring', true);
    await commands.executeCommand(`${VIEW_ID}.focus`);
    await Promise.race([loaded, sleep(LOAD_PATIENCE_MS)]);
  }

  /** Left to itself, the editor would put the Explorer in its place, and the next run's variables would be hidden. */
  async close(): Promise<void> {
    if (this.view?.visible) await commands.executeCommand('workbench.view.debug');
    await commands.executeCommand('setContext', 'tricolor.isTouring', false);
  }

  update(): void {
    const tour = this.guide.shown;
    if (tour) this.post({ kind: 'tour', tour });
  }

  /** At each stop the editor gives the script the focus, where the next press of Enter would break a line. */
  async keepingFocus(move: () => Promise<void>): Promise<void> {
    let watching: Disposable | undefined;
    const frameShown = new Promise<void>((resolve) => {
      watching = debug.onDidChangeActiveStackItem((item) => item && 'frameId' in item && resolve());
    });
    try {
      await move();
      await Promise.race([frameShown, sleep(FRAME_PATIENCE_MS)]);
      this.view?.show();
    } finally {
      watching?.dispose();
    }
  }

  dispose(): void {
    this.registration.dispose();
  }

  private adopt(view: WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.webview.onDidReceiveMessage((message: { kind: 'ready' } | GuideRequest) => {
      if (message.kind === 'ready') {
        this.update();
        return this.onReady();
      }
      // What comes of a request is told by the next update.
      this.post({ kind: 'result', id: message.id, result: {} });
      this.obey(message).catch(showFailure);
    });
    loadPage(view.webview, 'tour', this.extensionUri);
  }

  private obey(request: GuideRequest): Promise<void> {
    if (request.name === 'goToStop') return this.guide.goToStop(request.args.index);
    return request.name === 'takeSequel' ? this.guide.takeSequel() : this.guide.end();
  }

  private post(message: ToPanel): void {
    void this.view?.webview.postMessage(message);
  }
}
