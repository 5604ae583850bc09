// The real language server is asked everything, anywhere, about a script that is being mangled.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createMessageConnection, LSPErrorCodes } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Dice } from '../../core/check/programs/dice';
import { COLLECTORS_REQUEST } from '../../protocol/language';
import { damagedScript } from './scripts';

const QUESTIONS = ['completion', 'hover', 'definition', 'references', 'prepareRename', 'rename', 'documentSymbol'];
const NAMES = ['x', 'main', 'int', 'while', 'Node', 'constructor', '__proto__', '', '1a', 'é'];
const TYPED = ['', '.', '"', '(', '{', '}', '\n', '/*', 'option ', 'constructor', 'toString(', '\r', '😀'];
const RICH = { hover: { contentFormat: ['markdown'] }, documentSymbol: { hierarchicalDocumentSymbolSupport: true } };
const QUESTIONS_PER_SCRIPT = 40;

function assertRangesFit(answer: unknown, document: TextDocument) {
  JSON.stringify(answer, (_, value) => {
    if (value?.character !== undefined) assert.deepEqual(document.positionAt(document.offsetAt(value)), value);
    if (value?.end) assert(document.offsetAt(value.start) <= document.offsetAt(value.end), 'a range runs backwards');
    return value;
  });
}

export async function tryLanguageServer(seed: number, scripts = 50): Promise<string[]> {
  const dice = new Dice(seed);
  const server = spawn(process.execPath, ['dist/cli.js', 'lsp']);
  const exited = once(server, 'exit');
  const connection = createMessageConnection(server.stdout, server.stdin);
  const [outcomes, logged]: string[][] = [[], []];
  const checked = new Map<string, Promise<unknown>>();
  const arrivals = new Map<string, (diagnostics: unknown) => void>();
  connection.onNotification('window/logMessage', ({ message }) => {
    logged.push(message);
    arrivals.forEach((arrive) => arrive([]));
  });
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }) => {
    if (version === 2) arrivals.get(uri)!(diagnostics);
  });
  connection.onClose(() => connection.dispose());
  connection.listen();

  async function ask(document: TextDocument) {
    const question = dice.pick(QUESTIONS);
    const position = dice.chance(90)
      ? document.positionAt(dice.between(0, document.getText().length))
      : { line: dice.pick([0, 3, 2 ** 31 - 1]), character: dice.pick([0, 2 ** 31 - 1]) };
    const context = { includeDeclaration: dice.chance(50), triggerCharacter: dice.pick([undefined, '.', '"']) };
    const textDocument = { uri: dice.chance(98) ? document.uri : 'file:///never-opened.gcs' };
    const params = { textDocument, position, context, newName: dice.pick(NAMES) };
    try {
      assertRangesFit(await connection.sendRequest(`textDocument/${question}`, params), document);
      return 'answered';
    } catch (error) {
      if (error.code === LSPErrorCodes.RequestFailed) return 'refused';
      throw new Error(`${question} at ${JSON.stringify(position)} of ${document.uri}: ${error.message}`);
    }
  }

  try {
    const capabilities = { textDocument: dice.chance(70) ? RICH : {} };
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities });
    const documents = [];
    for (let count = 0; count < scripts; count++) {
      const [uri, text] = [`file:///${count}.gcs`, damagedScript(dice)];
      const document = TextDocument.create(uri, 'tricolor', 1, text);
      const start = document.positionAt(dice.between(0, text.length));
      const contentChanges = [{ range: { start, end: start }, text: dice.pick(TYPED) }];
      checked.set(uri, new Promise((resolve) => arrivals.set(uri, resolve)));
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: 'tricolor', version: 1, text },
      });
      await connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version: 2 },
        contentChanges,
      });
      documents.push(TextDocument.update(document, contentChanges, 2));
      await connection.sendRequest(COLLECTORS_REQUEST, { uri });
      outcomes.push(...(await Promise.all(Array.from({ length: QUESTIONS_PER_SCRIPT }, () => ask(document)))));
    }
    for (const document of documents) assertRangesFit(await checked.get(document.uri), document);
    assert.deepEqual(logged, []);
    return outcomes;
  } finally {
    server.kill();
    await exited;
  }
}
