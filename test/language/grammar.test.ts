import fs from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { beforeAll, expect, test } from 'vitest';
import { BUILTINS } from '../../core/language/builtins';
import { VALUE_KINDS } from '../../core/language/bytecode';
import { FIXED_TOKENS } from '../../core/language/syntax/tokens';

let grammar: textmate.IGrammar;

beforeAll(async () => {
  await oniguruma.loadWASM(
    fs.readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')),
  );
  const source = fs.readFileSync(new URL('../../media/language/gcs.tmLanguage.json', import.meta.url), 'utf8');
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(source),
  });
  grammar = (await registry.loadGrammar('source.tricolor'))!;
});

/** The innermost scope at the `«`. */
function scopeAt(marked: string): string {
  let state = textmate.INITIAL;
  const lines = marked.split('\n');
  const last = lines.pop()!;
  for (const line of lines) state = grammar.tokenizeLine(line, state).ruleStack;
  const { tokens } = grammar.tokenizeLine(last.replace('«', ''), state);
  return tokens.find(({ endIndex }) => endIndex > last.indexOf('«'))!.scopes.at(-1)!;
}

test.each([
  ['option gc-«threads "2";', 'support.type.property-name'],
  ['«destructible type File {', 'storage.modifier'],
  ['type «File {', 'entity.name.type'],
  ['«Node next;', 'entity.name.type'],
  ['Node «build(int depth) {', 'entity.name.function'],
  ['n = alloc(«Node);', 'entity.name.type'],
  ['n = alloc(«count, 0);', 'variable.other'],
  ['return «total;', 'variable.other'],
  ['«return build(1);', 'keyword.control'],
  ['int «word = destructible;', 'variable.other'],
  ['x = «destructible;', 'variable.other'],
  ['o.«int[0] = 1;', 'storage.type'],
  ['n.«next = null;', 'variable.other.property'],
  ['x = «42;', 'constant.numeric'],
  ['print("a\\", «x);', 'variable.other'],
  ['print("two\n«lines // no comment");', 'string.quoted'],
  ['/* "two\n«lines */', 'comment.block'],
  ['x = 1; // «if', 'comment.line'],
])('%j is %s', (marked, scope) => expect(scopeAt(marked)).toContain(scope));

test('knows every keyword, type and built-in of the compiler', () => {
  for (const word of [...FIXED_TOKENS.keys()].filter((image) => /\w/.test(image))) {
    expect(scopeAt(`«${word};`), word).toMatch(/^(keyword|storage|constant)/);
  }
  for (const kind of VALUE_KINDS) expect(scopeAt(`«${kind} x;`), kind).toContain('storage.type');
  for (const { name } of Object.values(BUILTINS).filter(({ origin }) => origin !== 'intrinsic')) {
    expect(scopeAt(`«${name}();`), name).toContain('support.function');
  }
});
