import { type Disposable, type ExtensionContext, type Range, type TextDocument, type Uri, window } from 'vscode';
import {
  CloseAction,
  DocumentSymbolRequest,
  LanguageClient,
  SymbolKind,
  TransportKind,
} from 'vscode-languageclient/node';
import type { DocumentSymbol, ErrorHandler } from 'vscode-languageclient/node';
import { type CollectorChoice, COLLECTORS_REQUEST } from '../protocol/language';
import { LANGUAGE_ID } from './scripts';

let announce: (client: LanguageClient) => void;
/** Settles once the server has been told of the open scripts. */
const started = new Promise<LanguageClient>((resolve) => (announce = resolve));

/** The library restarts a server that has died without a word, and speaks only when it gives up. */
class Client extends LanguageClient {
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...args) => usual.error(...args),
      async closed() {
        const result = await usual.closed();
        if (result.action === CloseAction.Restart)
          void window.showWarningMessage("Tricolor's language server stopped, and is being started again.");
        return result;
      },
    };
  }
}

export function startLanguageClient(context: ExtensionContext): Disposable {
  const client = new Client(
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
