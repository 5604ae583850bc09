import { describe, expect, test } from 'vitest';
import { check } from '../../core/language/checker/checker';
import { compile } from '../../core/language/compile';
import { Reporter } from '../../core/language/reporter';
import { parse, ScriptParser } from '../../core/language/syntax/parser';
import { QueryParser } from '../../core/query/parser';
import { expectClean, expectDiagnostics, inMain } from './marked';

test("the grammars of scripts and of conditions pass Chevrotain's checks for ambiguity", () => {
  expect(() => new QueryParser(true)).not.toThrow();
  expect(() => new ScriptParser(true)).not.toThrow();
});

test.each([
  ['if (true) {} else «if» (false) {} else {}', "'elif'"],
  ['«for» (int i = 0; i < 3; i++) { print(i); }', "no 'for'"],
  ['«do» { print(1); }', "no 'do'"],
  ['while (true) { «break»; }', "no 'break'"],
  ['print(x == «-»1);', "'x == (-1)'"],
  ['print(2 * «-»1);', 'parentheses'],
  ['print(a == «!»b);', 'parentheses'],
  ['print(a < b «==» c);', 'cannot be chained'],
  ['a.b«.»c = 1;', 'Put this value in a variable'],
  ['print(f()«.»x);', 'Put this value in a variable'],
  ['if (true) «print»(1);', 'needs braces'],
  ['if (true) {} else «print»(1);', 'needs braces'],
  ['if (x «=» 1) {}', "'=='"],
  ['i«++»;', 'i = i + 1'],
  ['i«-»-;', 'i = i - 1'],
  ['i «*=» 2;', 'x = x * y'],
  ['x = a «&» b;', "'&&'"],
  ['x = a «<<» 2;', 'no shifts'],
  ["print(«'»a');", 'double quotes'],
  ['x =«\u200b»1;', 'U+200B'],
  ['object o = «new» Node();', 'alloc(Node)'],
  ['o«[»0] = 1;', 'o.int[i]'],
  ['«alloc»(0, 0);', 'must be used'],
  ['«;»', 'no statement'],
  ['if (true) {}«;»', "No ';'"],
  ['«{» print(1); }', 'A block must belong'],
  ['«else» { print(1); }', 'must directly follow'],
  ['«print()»;', 'something to print'],
  ['«assert(true)»;', 'a message'],
  ['«spawn(1)»;', "function's name"],
  ['int «type» = 1;', 'keyword'],
  ['x = «;»', 'Expected a value'],
  ['x«;»', "Expected '='"],
  ['print(1 «2»);', "Expected ')'"],
  ['print(«0x10»);', 'decimal digits'],
  ['print(«1.5»);', 'decimal digits'],
  ['print(«2147483648»);', 'too large'],
  ['int «café» = 1;', 'unaccented'],
  ['void «inner»() { print(1); }', 'inside braces'],
])('%s', (body, words) => expectDiagnostics('error', inMain(body), words));

test.each([
  ['void main() {\n  int x = 1«»\n  print(x);\n}', "Expected ';'"],
  ['void main() «{»\n  if (true) {\n}\nvoid next() {}', 'never closed'],
  ['type A «{» int a;\nvoid main() {}', 'never closed'],
  ['void main() «{»', 'never closed'],
  ['void main() { print(1«»', 'the file ends'],
  ['void main() {}«}»', 'closes nothing'],
  ['void main() {\n  print(«"a);\n  print("»b");\n}', 'string is never closed'],
  ['void main() { «/* print(1); }»', 'comment is never closed'],
  ['main«(») {}', 'return type'],
  ['type A { «}»\nvoid main() {}', 'a member'],
  ['«struct» A { int a; }\nvoid main() {}', "'type Name"],
  ['void main() {}\n«option» seed "1";', 'come first'],
  ['option seed «1»;\nvoid main() {}', 'double quotes'],
])('%j', (text, words) => expectDiagnostics('error', text, words));

describe('recovery', () => {
  test('reports each mistake once, and nothing else', () => {
    const text = `
      void first() {
        int x = «;»
        while (x < «)») { print(x); }
        x = 1«»
        print(x);
      }
      void main() { first(1 «2»); }`;
    expectDiagnostics('error', text, 'a value', 'a value', "';'", "')'");
  });

  test('keeps the option lines of a broken script', () => {
    const { options } = compile('option gc-threads "2";\noption trace "a", "b";\noption verify;\nvoid main( {');
    expect(options.map(({ name, value, span }) => [name, value, span.line])).toEqual([
      ['gc-threads', '2', 1],
      ['trace', 'a,b', 2],
      ['verify', '', 3],
    ]);
  });

  test('leaves a tree whose names resolve', () => {
    const script = parse('void main() {\n int x = 1;\n print(x +);\n print(x);', new Reporter());
    const uses = [...check(script, new Reporter()).symbols].filter(([name]) => name.text === 'x');
    expect(uses.map(([name]) => name.span.line)).toEqual([2, 4]);
    expect(uses[0][1]).toBe(uses[1][1]);
  });
});

describe('text', () => {
  const script = '// é\nvoid main() {\n\tprint("naïve\n漢字"); /* ü\n */ print(1 - 2 - 3);\n}';

  test.each([
    ['a byte-order mark', `\uFEFF${script}`],
    ['CRLF', script.replaceAll('\n', '\r\n')],
    ['a comment with no line break after it', `${script} // end`],
  ])('%s changes nothing', (_, text) => {
    expect(compile(text)).toEqual(compile(script));
    expect(compile(text).program!.strings).toContain('naïve\n漢字');
  });

  test('a comment does not nest, and a form feed is a space', () => expectClean('/* /* */ void\fmain() {}'));
});

test('a no-break space is a space, but in a string it stays what it is', () => {
  const { program } = compile('void\u00a0main() {\n\u00a0\u00a0print("a\u00a0b");\n}');
  expect(program!.strings).toContain('a\u00a0b');
});
