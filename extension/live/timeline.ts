import { type Disposable, ThemeIcon, type Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { LiveRequests, LiveView } from '../../protocol/live';
import type { FromPanel, ToPanel } from '../../protocol/webview';
import { loadPage } from '../panels/load-page';
import type { Debuggee, Debuggees } from './debuggees';

/** The panel with V8's spaces and collections. Its page asks for what it draws. */
export class NodeTimeline implements Disposable {
  private panel: WebviewPanel | undefined;
  private recorded: Debuggee | undefined;

  constructor(
    private readonly extensionUri: Uri,
    private readonly debuggees: Debuggees,
  ) {}

  async show(debuggee: Debuggee): Promise<void> {
    await debuggee.program.record();
    this.recorded = debuggee;
    if (this.panel) return this.panel.reveal(undefined, true);
    this.panel = window.createWebviewPanel('tricolor.nodeTimeline', 'Node Timeline', {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
    });
    this.panel.iconPath = new ThemeIcon('graph-line');
    this.panel.onDidDispose(() => (this.panel = undefined));
    const { webview } = this.panel;
    webview.onDidReceiveMessage((message: FromPanel) => {
      if (message.kind !== 'request') return;
      const result = this.view(message.args as LiveRequests['liveTimeline']['args']);
      void webview.postMessage({ kind: 'result', id: message.id, result } satisfies ToPanel);
    });
    loadPage(webview, 'nodeTimeline', this.extensionUri);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private view({ range, columns }: LiveRequests['liveTimeline']['args']): LiveView {
    if (this.debuggees.shown?.program.isRecording) this.recorded = this.debuggees.shown;
    const { session, program } = this.recorded!;
    const status = program.hasEnded ? 'ended' : program.frames ? 'paused' : 'running';
    return { id: session.id, name: session.name, status, timeline: program.history.view(range, columns) };
  }
}
