import { expect, test } from 'vitest';
import { NO_SLOT, NO_TYPE, Op } from '../../core/language/bytecode';
import { compile } from '../../core/language/compile';
import { inMain } from './marked';
import { assertWellFormed } from './well-formed';

function build(text: string) {
  const program = compile(text).program!;
  assertWellFormed(program);
  const start = program.functions[program.start];
  const code = program.code.slice(start.entry, start.end);
  return { program, start, code, ops: code.map(({ op }) => Op[op]) };
}

test('a loop is its test, a jump out, its body and one jump back', () => {
  const { code, ops } = build('void main(int i, int n) {\n  while (i < n) {\n    i = i + n;\n  }\n}');
  // The function's entry is a place of its own, to which the loop does not come back.
  expect(ops).toEqual(['Nop', 'Less', 'JumpUnless', 'Add', 'Loop', 'Return']);
  expect([code[2].imm, code[4].imm]).toEqual([5, 1]);
  expect(code[3]).toMatchObject({ dst: 0, a: 0, b: 1 });
  expect(code.map(({ statement }) => statement?.line)).toEqual([1, 2, undefined, 3, undefined, 5]);
  expect(code[1].statement).toEqual({ line: 2, column: 3, endLine: 2, endColumn: 16 });
  expect(code[5].statement).toEqual({ line: 5, column: 1, endLine: 5, endColumn: 2 });
});

test('every statement and every test is a place to stop', () => {
  const { code } = build('void main(boolean b) {\nint x;\nx = x;\nif (b) {}\nelif (b) {}\nelse {\nreturn;\n}\n}');
  expect(code.flatMap(({ statement }) => statement?.line ?? [])).toEqual([2, 3, 4, 5, 7, 9]);
});

test('a temporary lives to the end of its statement, and later statements reuse it', () => {
  const { start, code } = build('type T { int v; } void main() { print(alloc(T), alloc(T), 1); print(2, alloc(T)); }');
  expect(start.slots).toEqual(['object', 'object', 'int']);
  expect(code.filter(({ op }) => op === Op.Print).map(({ temporaries }) => temporaries)).toEqual([
    [0, 1, 2],
    [2, 0],
  ]);
});

test('each declaration has its own slot, scope and assignments', () => {
  const { start } = build('void main() {\nif (true) { int x = 1;\nx = 2; }\nobject x;\n}');
  expect(start.variables).toMatchObject([
    { name: 'x', typeName: 'int', scope: { line: 2, endLine: 3 }, assignments: [{ line: 2 }, { line: 3 }] },
    { name: 'x', typeName: 'object', scope: { line: 4, endLine: 5 }, assignments: [] },
  ]);
});

test('members and literal indices are constants', () => {
  const { program, code } = build(`
    destructible type Pair { int tag; Pair rest; object payload; int size; }
    void main(Pair p, object o, int i) { p.payload = o; i = p.size; i = o.int[7]; o.int[i] = i; }`);
  expect(program.types).toEqual([
    { name: 'Pair', references: ['rest', 'payload'], ints: ['tag', 'size'], destructible: true },
  ]);
  expect(code.slice(0, 4)).toMatchObject([
    { op: Op.StoreReference, a: 0, b: NO_SLOT, imm: 1, c: 1 },
    { op: Op.LoadInt, dst: 2, a: 0, b: NO_SLOT, imm: 1 },
    { op: Op.LoadInt, dst: 2, a: 1, b: NO_SLOT, imm: 7 },
    { op: Op.StoreInt, a: 1, b: 2, c: 2 },
  ]);
});

test('allocations and handles have sites', () => {
  const { program, code } = build(
    inMain('print(alloc(T), alloc(1, 2), softRef(alloc(tid(), 0)));', 'type T { int v; }'),
  );
  expect(program.sites.map(({ type, counts, functionName }) => [type, counts, functionName])).toEqual([
    [0, undefined, 'main'],
    [NO_TYPE, { references: 1, ints: 2 }, 'main'],
    [NO_TYPE, undefined, 'main'],
    [NO_TYPE, undefined, 'main'],
  ]);
  expect(code.find(({ builtin }) => builtin === 'softRef')!.imm).toBe(3);
});

test('only variables that may change kind are dynamic', () => {
  const { program } = build('void main() { int a = "x"; int b = a; int c = a + 1; f(b, c); } void f(int p, int q) {}');
  expect(program.functions[0].slots.slice(0, 3)).toEqual(['dynamic', 'dynamic', 'int']);
  expect(program.functions[1].slots).toEqual(['dynamic', 'int']);
});

test('there is a start function only when a global has an initialiser', () => {
  expect(build(inMain('', 'int g;')).program.functions.map(({ name }) => name)).toEqual(['main']);
  const { start, ops } = build('int g = 1; void main(object o) {}');
  expect(start.name).toBe('<globals>');
  expect(ops).toEqual(['Const', 'StoreGlobal', 'Const', 'Call', 'Return']);
});
