// The language server. The library picks the transport from the command line: --stdio or --node-ipc.
import { createConnection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { diagnose } from './diagnostics';

/** Edits closer together than this are checked once. */
const TYPING_PAUSE_MS = 100;

const connection = createConnection();
const documents = new TextDocuments(TextDocument);
const pendingChecks = new Map<string, NodeJS.Timeout>();

function cancelCheck(uri: string): void {
  clearTimeout(pendingChecks.get(uri));
  pendingChecks.delete(uri);
}

function check(document: TextDocument): void {
  const { uri, version } = document;
  pendingChecks.delete(uri);
  try {
    void connection.sendDiagnostics({ uri, version, diagnostics: diagnose(document.getText()) });
  } catch (error) {
    // Nothing else catches in a timer, and one file must not end the server for all.
    connection.console.error(`Could not check ${uri}: ${error instanceof Error ? error.stack : String(error)}`);
  }
}

connection.onInitialize(() => ({
  capabilities: { textDocumentSync: TextDocumentSyncKind.Incremental },
  serverInfo: { name: 'tricolor' },
}));

documents.onDidChangeContent(({ document }) => {
  cancelCheck(document.uri);
  pendingChecks.set(document.uri, setTimeout(check, TYPING_PAUSE_MS, document));
});

documents.onDidClose(({ document: { uri } }) => {
  cancelCheck(uri);
  void connection.sendDiagnostics({ uri, diagnostics: [] });
});

documents.listen(connection);
connection.listen();
