// Speaks to `tricolor lsp` as another editor would. In a script here, ‸ marks the cursor.
import { execFileSync, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createMessageConnection, LSPErrorCodes, SymbolKind } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { COLLECTORS } from '../../core/collectors/registry';
import { BUILTINS } from '../../core/language/builtins';
import { VALUE_KINDS } from '../../core/language/bytecode';
import { OPTIONS } from '../../core/options/table';
import { COLLECTOR_NAMES } from '../run';

const root = fileURLToPath(new URL('../..', import.meta.url));
const RICH = {
  hover: { contentFormat: ['markdown'] },
  rename: { prepareSupport: true },
  documentSymbol: { hierarchicalDocumentSymbolSupport: true },
};
const servers = [];
let connection;
let opened = 0;

async function connect(textDocument) {
  const server = spawn(process.execPath, [`${root}dist/cli.js`, 'lsp']);
  servers.push(server);
  const link = createMessageConnection(server.stdout, server.stdin);
  link.listen();
  const { capabilities } = await link.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    capabilities: { textDocument },
  });
  return Object.assign(link, { capabilities });
}

beforeAll(async () => {
  execFileSync(process.execPath, ['scripts/build.mjs', 'language-server'], { cwd: root });
  connection = await connect(RICH);
}, 60_000);
afterAll(() => servers.forEach((server) => server.kill()));

function open(marked: string, link = connection) {
  const [uri, text] = [`file:///${opened++}.gcs`, marked.replace('‸', '')];
  const document = TextDocument.create(uri, 'tricolor', 1, text);
  void link.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'tricolor', version: 1, text },
  });
  const position = document.positionAt(marked.indexOf('‸'));
  const ask = (method, rest = {}) =>
    link.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position, ...rest });
  return { uri, document, ask };
}
const offered = async (marked) => (await open(marked).ask('completion')).map(({ label }) => label);
const hovered = async (marked) => (await open(marked).ask('hover'))?.contents.value;
async function renamed(marked, newName) {
  const { uri, document, ask } = open(marked);
  return TextDocument.applyEdits(document, (await ask('rename', { newName })).changes[uri]);
}

const inMain = (body: string) => `type Node { Node next; int value; }
int total = 0;
// Counts \`\`\` them.
int count(Node list, int limit) { int hidden = 0; return hidden; }
void main() {
  Node head = alloc(Node);
  object raw = head;
  if (true) { int gone = 1; }
  ${body}
  int later = 2;
}
void last() { }`;

describe('completion', () => {
  test.each([
    '‸',
    'he‸',
    'int x = ‸',
    'print(1 + ‸',
    'while (head != ‸',
    'while (head. != null) { print(‸',
    'print("never closed);\n‸',
  ])('has what is in scope, and nothing else, at %j', async (body) => {
    const labels = await offered(inMain(body));
    expect(labels).toEqual(expect.arrayContaining(['head', 'raw', 'total', 'count', 'last', 'gc', 'isLive']));
    for (const absent of ['gone', 'later', 'hidden', 'limit', 'next', 'testMethod'])
      expect(labels).not.toContain(absent);
    // That one is both a type and a function.
    const others = labels.filter((label) => label !== 'ephemeron');
    expect([...new Set(others)]).toEqual(others);
  });

  test.each([
    ['head.‸', ['next', 'value']],
    ['head.ne‸xt = null;', ['next', 'value']],
    ['Node broken = ; if (broken.‸', ['next', 'value']],
    ['while (1 +) { Node inner = head; inner.‸ }', ['next', 'value']],
    ['head.\n  Node second = head;\n  second.‸', ['next', 'value']],
    ['he\n  head = null;\n  head.‸', ['next', 'value']],
    ['raw.‸', ['object', 'int']],
    ['total.‸', []],
    ['spawn(‸', ['count', 'main', 'last']],
    ['expect(‸', ['OutOfMemory']],
    ['Node ‸', []],
    ['// head.‸', []],
    ['/* \n ‸ */', []],
    ['print("head.‸");', []],
    ['print("head.‸', []],
  ])('at %j has just %j', async (body, labels) => expect(await offered(inMain(body))).toEqual(labels));

  test('keywords and types come where they can stand', async () => {
    expect(await offered(inMain('/* a */ ‸'))).toEqual(
      expect.arrayContaining(['while', 'else', 'Node', ...VALUE_KINDS]),
    );
    expect(await offered(inMain('gc(); ‸'))).not.toContain('else');
    expect(await offered(inMain('raw = ‸'))).toEqual(expect.arrayContaining(['alloc', 'null']));
    expect(await offered(inMain('raw = ‸'))).not.toContain('while');
    expect((await offered(inMain('raw = alloc(‸')))[0]).toBe('Node');
    expect((await offered('type A { ‸ }')).sort()).toEqual(['A', ...VALUE_KINDS].sort());
    expect(await offered('op‸')).toEqual(expect.arrayContaining(['option', 'type', 'void', 'int']));
    expect(await offered('void main() { }\n‸')).not.toContain('option');
  });

  test('option lines get the names and values of the table', async () => {
    expect(await offered('option ‸\nvoid main() { }')).toEqual(OPTIONS.map(({ name }) => name));
    expect(await offered('option Collector "‸')).toEqual(COLLECTOR_NAMES);
    expect(await offered('option verify "‸";')).toEqual(['true', 'false']);
    expect(await offered('option heap "‸";')).toEqual(['64M']);
  });

  test.each([
    ['option gc-t‸ "2";', 'gc-threads', 'option gc-threads "2";'],
    ['option grain ‸', 'atomic', 'option grain "atomic"'],
    ['option grain "‸', 'atomic', 'option grain "atomic"'],
    ['option grain "pa‸cket";', 'atomic', 'option grain "atomic";'],
    ['option grain ‸"packet";', 'atomic', 'option grain "atomic";'],
  ])('%j with %s accepted reads %j', async (marked, label, result) => {
    const { ask, document } = open(marked);
    const { textEdit } = (await ask('completion')).find((item) => item.label === label);
    expect(TextDocument.applyEdits(document, [textEdit])).toBe(result);
  });
});

describe('hover', () => {
  test('every built-in has its types and a sentence', async () => {
    for (const { name, result, parameters, origin } of Object.values(BUILTINS)) {
      if (origin === 'intrinsic') continue;
      const types = parameters.map((type) => `.*${type}`).join('');
      expect(await hovered(inMain(`‸${name}(`))).toMatch(
        new RegExp(`${result} ${name}\\(${types}.*\\)\n[^]*\`\`\`\n\n\\S.+\\.(\n|$)`),
      );
    }
    for (const word of ['print(', 'alloc(', 'while (', 'spawn(', ...VALUE_KINDS.map((kind) => `${kind} x`)]) {
      expect(await hovered(inMain(`‸${word}`)), word).toMatch(/```\n\n\S.+\.(\n|$)/);
    }
  });

  test('every option and collector has its description', async () => {
    for (const { name, description } of OPTIONS) expect(await hovered(`option ${name}‸ "`)).toContain(description);
    for (const { name, description } of COLLECTORS)
      expect(await hovered(`option collector "‸${name}";`)).toContain(description);
    expect(await hovered('option ‸timeout "5";')).toContain('no wall clock');
    expect(await hovered('option ‸baseHeap "much";')).toBeUndefined();
  });

  test("the script's own names have their signatures, and hide built-ins", async () => {
    expect(await hovered(inMain('cou‸nt('))).toBe(
      '```tricolor\n// Counts ``` them.\nint count(Node list, int limit)\n```',
    );
    expect(await hovered(inMain('head.val‸ue'))).toBe('```tricolor\nint value\n```\n\nA member of `Node`.');
    expect(await hovered(inMain('‸Node n'))).toContain('type Node {\n  Node next;\n  int value;\n}');
    expect(await hovered('void pin(int a) { p‸in(1); }')).toBe('```tricolor\nvoid pin(int a)\n```');
    expect(await hovered(inMain('raw‸Load('))).toMatch(/\n\n\*\*(read )?barrier\*\*: /);
    expect(await hovered(inMain('// ‸gc()'))).toBeUndefined();
  });
});

const CLEAN = 'int n = 0; void main() {\n  print("n", n‸); // n\n  int n = 1; n = n +;\n}\nvoid f() { n = 2; }';
describe.each([
  ['a clean file', (text) => text],
  ['CRLF and tabs', (text) => text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')],
  ['lone CRs', (text) => text.replaceAll('\n', '\r')],
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['non-ASCII text', (text) => `/* 𝄞é */ ${text.replace('"n"', '"😀é"')}`],
])('in %s', (_, vary) => {
  test('definition and references find the global, and not the local that hides it', async () => {
    const { ask, document } = open(vary(CLEAN));
    const after = ({ range }) => document.getText().slice(document.offsetAt(range.start)).slice(0, 5);
    expect(after(await ask('definition'))).toBe('n = 0');
    const references = async (includeDeclaration) =>
      (await ask('references', { context: { includeDeclaration } })).map(after);
    expect(await references(true)).toEqual(['n = 0', 'n); /', 'n = 2']);
    expect(await references(false)).toEqual(['n); /', 'n = 2']);
    expect(document.getText(await ask('prepareRename'))).toBe('n');
  });

  test('rename rewrites just those', async () => {
    const wanted =
      'int sum = 0; void main() {\n  print("n", sum); // n\n  int n = 1; n = n +;\n}\nvoid f() { sum = 2; }';
    expect(await renamed(vary(CLEAN), 'sum')).toBe(vary(wanted));
  });
});

test.each([
  ['‸head = null;', 'raw', /already a local 'raw', on line 7/],
  ['‸head = null;', 'gone', /already a local 'gone'/],
  ['‸head = null; total = 1;', 'total', /line 9, 'total' would then stand for something else/],
  ['head.‸next = null;', 'value', /already a member/],
  ['‸last();', 'count', /already a function/],
  ['‸last();', 'gc', /built-in function/],
  ['‸last(); gcEden();', 'gcEden', /something else/],
  ['‸Node n;', 'string', /built-in type/],
  ['‸head = null;', 'while', /keyword/],
  ...['', '1st', 'a b', 'tête'].map((name) => ['‸head = null;', name, /unaccented letters/]),
  ['‸gc();', 'collect', /not declared in this script/],
  ['‸main();', 'start', /starts at 'main'/],
  ['‸ ;', 'x', /no name here/],
])('renaming at %j to %j is refused', async (body, name, message) => {
  const refusal = { code: LSPErrorCodes.RequestFailed, message: expect.stringMatching(message) };
  await expect(renamed(inMain(body), name)).rejects.toMatchObject(refusal);
});

test('answers follow an edit at once', async () => {
  const { ask, uri } = open('void main() { ‸gc(); }');
  await expect(ask('prepareRename')).rejects.toThrow('not declared');
  const start = { line: 0, character: 21 };
  const contentChanges = [{ range: { start, end: start }, text: '\nvoid gc() { }' }];
  await connection.sendNotification('textDocument/didChange', { textDocument: { uri, version: 2 }, contentChanges });
  expect((await ask('definition')).range.start).toEqual({ line: 1, character: 5 });
});

test('symbols survive a missing brace, and are flat and plain for a client that asks for no more', async () => {
  const text =
    'destructible type File { int fd;\nint open;\n}\nvoid main() { if (true) { int a =\nvoid f(int p) { ‸gc(); }';
  const names = (symbols) => symbols.map(({ name, children }) => [name, ...names(children)].join(' '));
  const tree = await open(text).ask('documentSymbol');
  expect(names(tree)).toEqual(['File fd open', 'main a', 'f p']);
  expect(tree.map(({ kind }) => kind)).toEqual([SymbolKind.Struct, SymbolKind.Function, SymbolKind.Function]);

  const plain = await connect({});
  const { ask } = open(text, plain);
  expect((await ask('documentSymbol')).at(-1)).toMatchObject({ name: 'p', containerName: 'f', location: {} });
  expect((await ask('hover')).contents).toEqual({ kind: 'plaintext', value: expect.stringMatching(/^void gc\(\)/) });
  expect(plain.capabilities.renameProvider).toBe(true);
  expect(plain.capabilities.codeLensProvider).toBeUndefined();
});

test('no prefix of a script, as it is typed, makes a request fail', async () => {
  const text = `option gc-threads "2";\n${inMain('/* é */ print("a", head.next, raw.int[0]);')}`;
  for (let length = 0; length <= text.length; length++) {
    const { ask } = open(`${text.slice(0, length)}‸`);
    const asked = ['completion', 'documentSymbol', 'hover', 'definition'].map((method) => ask(method));
    expect((await Promise.all(asked)).slice(0, 2)).toEqual([expect.any(Array), expect.any(Array)]);
  }
});

test("the collectors come with the script's own choice", async () => {
  const choice = (text) => connection.sendRequest('tricolor/collectors', { uri: open(text).uri });
  const collectors = COLLECTORS.map(({ name, description }) => ({ name, description }));
  expect(await choice('option plan "SS";\nvoid main() {')).toEqual({ collectors, own: 'semispace' });
  expect((await choice('')).own).toBe('jsc');
  expect(
    await connection.sendRequest('textDocument/hover', { textDocument: { uri: 'file:///closed' }, position: {} }),
  ).toBeNull();
});
