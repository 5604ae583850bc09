import { describe, test } from 'vitest';
import { expectClean, expectDiagnostics, inMain } from './marked';

const DEFINITIONS = `
  type Node { Node next; object any; int value; }
  type Other { int value; }
  void takesNode(Node n) {}
  void takesInt(int n) {}
  void takesBoolean(boolean b) {}`;
const LOCALS = 'object o = null; Node n = null; Other other = null; int i = 0;';
const INTRINSIC = 'intrinsic class "org.mmtk.harness.lang.Intrinsics" method';

describe('errors in statements', () => {
  test.each([
    ['print(«missing»);', "no variable 'missing'"],
    ['print(«Othr»);', "Did you mean 'other'?"],
    ['«gccount»();', "Did you mean 'gcCount'?"],
    ['«bool» b = true;', "Did you mean 'boolean'?"],
    ['print(«Node»);', 'alloc(Node)'],
    ['if (true) { int «i» = 1; }', 'already a variable'],
    ['if (true) { int inner = 1; } print(«inner»);', 'no variable'],
    ['int «object» = 1;', 'cannot be a name'],
    ['«void» nothing;', "can be 'void'"],
    ['expect(«Trouble»);', 'OutOfMemory'],
    ['int unset; print(«unset»);', 'before anything is assigned'],
    ['if («o») {}', "'o != null'"],
    ['if («i») {}', "'i != 0'"],
    ['if («!n») {}', "'n == null'"],
    ['while («n») {}', "'n != null'"],
    ['print(1 «+» "a");', 'commas'],
    ['print(o «&&» true);', "'!= null'"],
    ['print(i «==» null);', 'an int and null'],
    ['print(«n».int[0]);', 'variable of type object'],
    ['print(o.«next»);', 'its own type'],
    ['o.«boolean»[0] = true;', '.int[i]'],
    ['print(«i».int[0]);', 'no slots'],
    ['print(o.int[«true»]);', 'must be an int'],
    ['print(n.«nxt»);', "Did you mean 'next'?"],
    ['o = «alloc(1)»;', 'a user type'],
    ['o = alloc(1, «"2"»);', 'must be an int'],
    ['o = alloc(Node, «8»);', 'must be a boolean'],
    ['«takesInt()»;', 'takes 1 argument'],
    ['«gc(1)»;', 'no arguments'],
    ['«spawn(takesInt)»;', 'takes 1 argument'],
    ['spawn(«gc»);', 'built in'],
    ['takesInt(«null»);', 'must be an int'],
    ['takesInt(«gc()»);', 'no result'],
    ['takesNode(«other»);', 'must be a Node'],
    ['takesBoolean(«o»);', 'must be a boolean'],
    ['n.next = «o»;', 'variable of type Node'],
    ['o.int[0] = «o»;', 'must be an int'],
    ['return «1»;', 'is void'],
    ['«isLive("x")»;', '(object) or (tracker) or (int)'],
    ['interior p = «o»;', 'must be an interior'],
    ['i = «track(o)»;', 'must be an int'],
  ])('%s', (body, words) => expectDiagnostics('error', inMain(`${LOCALS} ${body}`, DEFINITIONS), words));

  test('all are reported, and none twice', () =>
    expectDiagnostics(
      'error',
      inMain('«Nod» n = null; n.next = n; if (n.ok) { print(«x» + 1, «f»(n)); }'),
      'no type',
      'no variable',
      'no function',
    ));
});

describe('errors in definitions', () => {
  test.each([
    ['void f() {} void «f»(int a) {}', 'already a function'],
    ['int «hash»(object o) { return 1; }', 'built-in'],
    ['void f(int a, int «a») {}', 'already a variable'],
    ['void f(int a) { int «a» = 1; }', 'already a variable'],
    ['type A { int a; } type «A» { int b; }', 'already a type'],
    ['type «string» { int a; }', 'already a type'],
    ['type A { int a; object «a»; }', 'already has a member'],
    ['type A { «tracker» t; }', 'cannot hold'],
    ['int f() { «return»; }', 'must return an int'],
    ['type A { int a; } A f(object o) { return «o»; }', 'must be an A'],
    ['int g; int «g»;', 'already a global'],
    ['int g = «"x"»;', 'must be an int'],
    ['int g; void f() { g = «null»; }', 'must be an int'],
    ['«word» w;', 'A global cannot'],
    ['void f() intrinsic class «"java.lang.System"» method "gc";', 'only class'],
    [`void f() ${INTRINSIC} «"gcEden"»;`, 'no such'],
    [`void f() ${INTRINSIC} «"tid"»;`, 'no such'],
    [`void f() ${INTRINSIC} «"setRandomSeed"» signature ("String");`, 'takes (int)'],
    [`void f() ${INTRINSIC} "hash" signature («"ObjectValue"»);`, 'cannot take'],
  ])('%s', (definitions, words) => expectDiagnostics('error', inMain('', definitions), words));

  test.each(['«»', '«»void other() {}'])('no main in %j', (text) => expectDiagnostics('error', text, "'main'"));
});

describe('accepted', () => {
  test.each([
    'while (o) {} if (!o) {} if (o && o) {} assert(n, "set");',
    'print(n == o, n == other, null != n);',
    'takesNode(o); takesNode(null); print(hash(n));',
    'n.any = other; n.next = null; o.object[0] = n; n = o; o = n; other = n;',
    'int self = self + 1;',
    'Node unset; print(unset.value);',
    'if (false) { int again = 1; } int again = 2;',
    'int takesInt = 1; takesInt(takesInt);',
    'print(isLive(n), isLive(track(o)), isLive(8), isLive(null)); sweep(); sweep(n);',
  ])('%s', (body) => expectClean(inMain(`${LOCALS} ${body}`, DEFINITIONS)));
});
