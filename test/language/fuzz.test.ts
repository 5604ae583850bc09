import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../core/language/checker/checker';
import { compile } from '../../core/language/compile';
import { formatDiagnostic } from '../../core/language/format-diagnostic';
import { Reporter } from '../../core/language/reporter';
import { parse } from '../../core/language/syntax/parser';
import { assertWellFormed } from './well-formed';

const SEED = 20240229;

/** Returns whether the text compiles. */
function survives(text: string): boolean {
  const { program, diagnostics } = compile(text);
  expect(program === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
  if (program) assertWellFormed(program);
  // An editor asks about half-typed files, so the checker must cope with what recovery leaves.
  else check(parse(text, new Reporter()), new Reporter());

  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  for (const diagnostic of diagnostics) {
    const { line, column, endLine, endColumn } = diagnostic.span;
    expect(line >= 1 && column >= 1 && (endLine - line || endColumn - column) >= 0).toBe(true);
    expect(endColumn).toBeLessThanOrEqual(lines[endLine - 1].length + 1);
    expect(formatDiagnostic('f', text, diagnostic).split('\n')).toHaveLength(3);
  }
  return program !== undefined;
}

const SAMPLE = `option gc-threads "2" , "3" ;
  destructible type Node { Node next ; int value ; }
  Node head = alloc ( Node ) ;
  void seed ( int s ) intrinsic class "org.mmtk.harness.lang.Intrinsics" method "setRandomSeed" signature ( "int" ) ;
  int sum ( Node n , int total ) {
    while ( n != null && ! false ) { total = total + n . value * 2 ; n = n . next ; }
    if ( total < 0 ) { return - total ; } elif ( total == 0 ) { gc ( ) ; } else { expect ( OutOfMemory ) ; }
    return total ;
  }
  void main ( ) {
    object o = alloc ( 1 , 1 , true ) ; o . int [ 0 ] = ( 1 ) ; spawn ( sum , head , 0 ) ;
    assert ( o , "set" ) ; print ( "sum " , sum ( head , o . int [ 0 ] ) ) ;
  }`
  .split(' ')
  .filter(Boolean);
const token = fc.constantFrom(...new Set(SAMPLE), '\n', '/*', '"', '++', '@', 'for', '\r\n');

test('any text', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  fc.assert(
    fc.property(text, (value) => !survives(value)),
    { seed: SEED, numRuns: 200 },
  );
});

test('any sequence of tokens', () => {
  const start = fc.constantFrom('', 'void main() {', 'type T {', 'void main() { print(');
  const property = fc.property(start, fc.array(token, { maxLength: 30 }), (head, rest) => {
    survives([head, ...rest].join(' '));
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});

test('a script cut short anywhere, or with any token missing', () => {
  expect(survives(SAMPLE.join(' '))).toBe(true);
  SAMPLE.forEach((_, index) => {
    expect(survives(SAMPLE.slice(0, index).join(' '))).toBe(false);
    survives(SAMPLE.toSpliced(index, 1).join(' '));
  });
});

test('a script with a few tokens changed', () => {
  const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(2), token);
  const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
    survives(edits.reduce((tokens, change) => tokens.toSpliced(...change), SAMPLE).join(' '));
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});

test('statements that mix kinds freely', () => {
  const variable = fc.constantFrom('i', 'b', 's', 'o', 'n', 'w');
  const atom = fc.oneof(variable, fc.constantFrom('1', 'true', '"s"', 'null', 'g', 'gc()', 'n.flag', 'o.object[i]'));
  const operator = fc.constantFrom('+', '<', '==', '&&');
  const value = fc.oneof(
    atom,
    fc.tuple(fc.constantFrom('!', '-', 'hash', 'same', 'same'), atom).map(([prefix, a]) => `${prefix}(${a})`),
    fc.tuple(atom, operator).map(([a, op]) => `${a} ${op} ${a}`),
  );
  const form = fc.constantFrom('$ = #;', '$ = #;', 'print(#);', 'assert(#, $);', 'return #;', 'while (#) { $ = #; }');
  const statement = fc.tuple(form, variable, value).map(([f, name, v]) => f.replaceAll('$', name).replaceAll('#', v));
  let compiled = 0;
  const property = fc.property(fc.array(statement, { minLength: 1, maxLength: 3 }), (statements) => {
    compiled += Number(
      survives(`type N { boolean flag; } N g = null; object same(object x) { return x; }
        boolean main(int i, boolean b, string s, object o, N n, weakref w) { ${statements.join('\n')} }`),
    );
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
  expect(compiled).toBeGreaterThan(100);
});
