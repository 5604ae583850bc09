import type { Disposable, ExtensionContext, Range, TextDocument, Uri } from 'vscode';
import { DocumentSymbolRequest, LanguageClient, SymbolKind, TransportKind } from 'vscode-languageclient/node';
import type { DocumentSymbol } from 'vscode-languageclient/node';
import { type CollectorChoice, COLLECTORS_REQUEST } from '../protocol/language';
import { LANGUAGE_ID } from './scripts';

let announce: (client: LanguageClient) => void;
/** Settles once the server has been told of the open scripts. */
const started = new Promise<LanguageClient>((resolve) => (announce = resolve));

export function startLanguageClient(context: ExtensionContext): Disposable {
  const client = new LanguageClient(
    'tricolor',
    'Tricolor',
    { module: context.asAbsolutePath('dist/language-server.js'), transport: TransportKind.ipc },
    { documentSelector: ['file', 'untitled'].map((scheme) => ({ scheme, language: LANGUAGE_ID })) },
  );
  // The client tells the user itself when the server does not start, and debugging works without it.
  void client
    .start()
    .catch(() => {})
    .then(() => announce(client));
  return client;
}

export async function findFunction(document: TextDocument, name: string): Promise<Range | undefined> {
  const client = await started;
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const symbols = (await client.sendRequest(DocumentSymbolRequest.type, { textDocument })) as DocumentSymbol[] | null;
  const found = symbols?.find((symbol) => symbol.kind === SymbolKind.Function && symbol.name === name);
  return client.protocol2CodeConverter.asRange(found?.selectionRange);
}

export async function collectorsFor(script: Uri): Promise<CollectorChoice> {
  const client = await started;
  return client.sendRequest(COLLECTORS_REQUEST, { uri: client.code2ProtocolConverter.asUri(script) });
}
