import { expect, it } from 'vitest';
import { addPlainForms } from '../../scripts/erase-steps.mjs';

const transformed = (body: string) => addPlainForms(`class P { ${body} }`, 'p.ts').toString();

it('gives a twin that returns the same, and takes no steps', () => {
  const text = transformed(`
    *outer(n) { if (n > 1) yield this.steps.push(n); else n = 10; return 1 + (yield* this.inner(yield* this.inner(n))); }
    *inner(n) { yield this.steps.push(n); return n * 2; }`);
  const object = Object.assign(new (new Function(`return ${text}`)())(), { steps: [] });
  expect([object.outer$plain(3), object.outer$plain(1), object.steps]).toEqual([13, 41, []]);
  expect([...object.outer(3)]).toHaveLength(3);
});

it.each(['*f() { const x = yield 1; }', '*f(steps) { yield* steps; }', '*f() { yield* g(); }'])(
  'refuses %s, with its line',
  (body) => {
    expect(() => transformed(`\n${body}`)).toThrow(/^p\.ts:2: /);
  },
);
