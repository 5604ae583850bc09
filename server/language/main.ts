// The language server. The library picks the transport from the command line: --stdio or --node-ipc.
import { createConnection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver/node';
import type { ClientCapabilities, MarkupKind, TextDocumentPositionParams } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { COLLECTORS_REQUEST } from '../../protocol/language';
import { collectorChoice } from './collectors';
import { complete } from './completion';
import { diagnose } from './diagnostics';
import { hover } from './hover';
import { definition, prepareRename, references, rename, symbolList, symbolTree } from './navigation';
import { completeOption } from './option-completion';
import { Script, textOf } from './script';

/** Edits closer together than this are checked once. */
const TYPING_PAUSE_MS = 100;

const connection = createConnection();
const documents = new TextDocuments(TextDocument);
const pendingChecks = new Map<string, NodeJS.Timeout>();
const scripts = new WeakMap<TextDocument, Script>();
let client: ClientCapabilities['textDocument'];

function scriptAt(uri: string): Script | undefined {
  const document = documents.get(uri);
  if (document && scripts.get(document)?.version !== document.version) scripts.set(document, new Script(document));
  return document && scripts.get(document);
}

/** A handler for a question about a place. Of a document that is not open, nothing is known. */
function atPlace<Params extends TextDocumentPositionParams, Result>(
  answer: (script: Script, offset: number, params: Params) => Result,
): (params: Params) => Result | undefined {
  return (params) => {
    const script = scriptAt(params.textDocument.uri);
    return script && answer(script, script.offsetAt(params.position), params);
  };
}

function markupAmong(formats: MarkupKind[] = []): MarkupKind {
  return formats.includes('markdown') ? 'markdown' : 'plaintext';
}

function cancelCheck(uri: string): void {
  clearTimeout(pendingChecks.get(uri));
  pendingChecks.delete(uri);
}

function check(document: TextDocument): void {
  const { uri, version } = document;
  pendingChecks.delete(uri);
  try {
    void connection.sendDiagnostics({ uri, version, diagnostics: diagnose(textOf(document)) });
  } catch (error) {
    // Nothing else catches in a timer, and one file must not end the server for all.
    connection.console.error(`Could not check ${uri}: ${error instanceof Error ? error.stack : String(error)}`);
  }
}

connection.onInitialize(({ capabilities }) => {
  client = capabilities.textDocument;
  return {
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      completionProvider: { triggerCharacters: ['.', '"'] },
      hoverProvider: true,
      definitionProvider: true,
      referencesProvider: true,
      renameProvider: client?.rename?.prepareSupport ? { prepareProvider: true } : true,
      documentSymbolProvider: true,
    },
    serverInfo: { name: 'tricolor' },
  };
});

connection.onCompletion(
  atPlace((script, offset, { context }) => {
    // A quote asks for an option's values, and for nothing when it closes a string.
    if (context?.triggerCharacter === '"') return completeOption(script, offset);
    return complete(script, offset, markupAmong(client?.completion?.completionItem?.documentationFormat));
  }),
);
connection.onHover(atPlace((script, offset) => hover(script, offset, markupAmong(client?.hover?.contentFormat))));
connection.onDefinition(atPlace(definition));
connection.onReferences(
  atPlace((script, offset, { context }) => references(script, offset, context.includeDeclaration)),
);
connection.onPrepareRename(atPlace(prepareRename));
connection.onRenameRequest(atPlace((script, offset, { newName }) => rename(script, offset, newName)));
connection.onDocumentSymbol(({ textDocument }) => {
  const script = scriptAt(textDocument.uri);
  return (
    script && (client?.documentSymbol?.hierarchicalDocumentSymbolSupport ? symbolTree(script) : symbolList(script))
  );
});
connection.onRequest(COLLECTORS_REQUEST, ({ uri }: { uri: string }) => collectorChoice(documents.get(uri)?.getText()));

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
