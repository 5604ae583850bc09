import type { Disposable, ExtensionContext } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { LANGUAGE_ID } from './scripts';

export function startLanguageClient(context: ExtensionContext): Disposable {
  const client = new LanguageClient(
    'tricolor',
    'Tricolor',
    { module: context.asAbsolutePath('dist/language-server.js'), transport: TransportKind.ipc },
    { documentSelector: ['file', 'untitled'].map((scheme) => ({ scheme, language: LANGUAGE_ID })) },
  );
  // The client tells the user itself when the server does not start, and debugging works without it.
  client.start().catch(() => {});
  return client;
}
