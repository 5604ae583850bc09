import { randomUUID } from 'node:crypto';
import { Uri, type Webview } from 'vscode';
import type { PageKind } from '../../protocol/webview';
import { pageHtml } from './page';

export function loadPage(webview: Webview, kind: PageKind, extensionUri: Uri): void {
  const dist = Uri.joinPath(extensionUri, 'dist');
  const file = (name: string): string => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = pageHtml({
    kind,
    script: file('panels.js'),
    style: file('panels.css'),
    origin: webview.cspSource,
    nonce: randomUUID(),
  });
}
