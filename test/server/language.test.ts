import { type ChildProcess, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { afterEach, describe, expect, test } from 'vitest';
import {
  createMessageConnection,
  DiagnosticSeverity,
  ErrorCodes,
  IPCMessageReader,
  IPCMessageWriter,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver/node';

const root = fileURLToPath(new URL('../..', import.meta.url));
const bundle = `${root}dist/language-server.js`;
const uri = 'file:///example.gcs';
let server: ChildProcess;

afterEach(() => void server.kill());

async function connect(transport: string) {
  server = transport === '--stdio' ? spawn(process.execPath, [bundle, transport]) : fork(bundle, [transport]);
  const connection =
    transport === '--stdio'
      ? createMessageConnection(server.stdout!, server.stdin!)
      : createMessageConnection(new IPCMessageReader(server), new IPCMessageWriter(server));
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('initialized', {});

  /** Sends a notification about the document, and waits for the diagnostics that follow. */
  const notify = (method: string, document: object, rest = {}) =>
    new Promise<PublishDiagnosticsParams>((resolve) => {
      connection.onNotification('textDocument/publishDiagnostics', resolve);
      void connection.sendNotification(`textDocument/${method}`, { textDocument: { uri, ...document }, ...rest });
    });
  const open = (text: string) => notify('didOpen', { languageId: 'tricolor', version: 1, text });
  return { connection, notify, open };
}

function range(line: number, from: number, to: number) {
  return { start: { line, character: from }, end: { line, character: to } };
}

describe.each(['--stdio', '--node-ipc'])('over %s', (transport) => {
  test('diagnostics follow the text as it is typed, and go when it is closed', async () => {
    const { notify, open } = await connect(transport);
    expect(await open('void main() {\r\n\tprint("😀", oops);\r\n}')).toMatchObject({
      uri,
      version: 1,
      diagnostics: [{ severity: DiagnosticSeverity.Error, range: range(1, 13, 17), source: 'tricolor' }],
    });

    const contentChanges = [{ range: range(1, 13, 17), text: '3 - 2 - 1' }];
    expect(await notify('didChange', { version: 2 }, { contentChanges })).toMatchObject({
      version: 2,
      diagnostics: [{ severity: DiagnosticSeverity.Warning, range: range(1, 19, 20) }],
    });
    expect((await notify('didClose', {})).diagnostics).toEqual([]);
  });

  test('an unknown request gets an error, and shutting down ends the process cleanly', async () => {
    const { connection } = await connect(transport);
    await expect(connection.sendRequest('no/such/method')).rejects.toMatchObject({ code: ErrorCodes.MethodNotFound });
    await connection.sendRequest('shutdown');
    const exit = once(server, 'exit');
    await connection.sendNotification('exit');
    expect((await exit)[0]).toBe(0);
  });
});

test('option lines are checked, even above a syntax error', async () => {
  const { open } = await connect('--stdio');
  const { diagnostics } = await open('option heap "red";\noption seed "1";\noption seed "2";\nvoid main() {');
  expect(diagnostics.map(({ range, severity }) => [range.start.line, severity])).toEqual([
    [0, DiagnosticSeverity.Error],
    [2, DiagnosticSeverity.Information],
    [3, DiagnosticSeverity.Error],
  ]);
  expect(diagnostics[0].message).toContain('must be a size');
});

test("a line that a user's collector could take is a warning, and any other bad one an error", async () => {
  const { open } = await connect('--stdio');
  const own = ['line-size "128"', 'fault "my-bug"', 'barrier "mine"'];
  const bad = ['gcThreads "x"', 'baseHeap "x"', 'collector "./mine.ts"'];
  const { diagnostics } = await open(`${[...own, ...bad].map((line) => `option ${line};\n`).join('')}void main() {}`);
  expect(diagnostics.map(({ severity }) => severity)).toEqual([
    ...own.map(() => DiagnosticSeverity.Warning),
    ...bad.map(() => DiagnosticSeverity.Error),
  ]);
  expect(diagnostics[0].message).toMatch(/collector of your own.*unknown option "line-size"/);
});
