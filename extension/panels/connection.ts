import { commands, Disposable, Uri, type WebviewPanel } from 'vscode';
import type { FromPanel, PanelKind, ToPanel } from '../../protocol/webview';
import { debugScript } from '../debug/launch';
import { Decoder } from '../decoder';
import { Gallery } from '../gallery';
import type { HeapFocus } from '../heap-focus';
import { reveal } from '../scripts';
import { answer } from './answer';
import { loadPage } from './load-page';

export interface Connection {
  readonly panel: WebviewPanel;
  /** Hands text to the page, now or as soon as it has loaded. */
  paste(text: string): void;
}

/** Loads a panel's page, keeps it told of the heap in focus, and answers it until the panel is closed. */
export function connect(panel: WebviewPanel, kind: PanelKind, extensionUri: Uri, focus: HeapFocus): Connection {
  const { webview } = panel;
  const dist = Uri.joinPath(extensionUri, 'dist');
  const decoder = new Decoder(Uri.joinPath(dist, 'cli.js').fsPath);
  const gallery = new Gallery(extensionUri);
  // A reloaded page numbers its requests afresh, so it must not get the replies to its predecessor's.
  let page = 0;
  let listening = false;
  const undelivered: ToPanel[] = [];
  const post = (message: ToPanel): void => void webview.postMessage(message);
  const show = (): void => post({ kind: 'show', heap: focus.heap?.shown });

  const subscriptions = Disposable.from(
    focus.onDidChange(show),
    panel.onDidChangeViewState(() => (listening &&= panel.visible)),
    webview.onDidReceiveMessage(async (message: FromPanel) => {
      if (message.kind === 'ready') {
        page++;
        listening = true;
        show();
        undelivered.splice(0).forEach(post);
        return;
      }
      const asker = page;
      const runCommand = commands.executeCommand;
      const host = { heap: focus.heap, reveal, debug: debugScript, runCommand, decoder, gallery };
      const reply = await answer(message, host);
      if (asker === page) post(reply);
    }),
  );
  panel.onDidDispose(() => {
    page++;
    subscriptions.dispose();
  });

  loadPage(webview, kind, extensionUri);
  return {
    panel,
    paste: (text) => (listening ? post({ kind: 'paste', text }) : undelivered.push({ kind: 'paste', text })),
  };
}
