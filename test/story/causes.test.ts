import { describe, expect, it } from 'vitest';
import { CappedLog } from '../../core/story/capped-log';
import { summarize } from '../../core/story/summary';
import { COLLECTOR_NAMES } from '../run';
import { finish, playerOf, tell } from './tell';

/** In each, #2 is lost for good on the line that is marked. */
const KILLERS = {
  'a store to #1 Node.next, which had held it.': `void main() {
    Node a = alloc(Node);
    a.next = alloc(Node);
    gc();
    a.next = a; // dies
    gc(); }`,
  'a store to a in main(), which had held it by way of #1 Node.': `void main() {
    Node a = alloc(Node);
    a.next = alloc(Node);
    a = null; // dies
    gc(); }`,
  'a store to the global g, which had held it.': `Node g;
    void main() {
    Node first = alloc(Node);
    g = alloc(Node);
    g = alloc(Node); // dies
    gc(); }`,
  'the return from f(), whose variable mine had held it.': `int f() {
    Node mine = alloc(Node);
    gc();
    return 1; // dies
    }
    void main() { Node first = alloc(Node); int n = f();
    gc(); }`,
  'the end of a statement in main(), where a temporary had held it.': `void main() {
    Node first = alloc(Node);
    int n = hash(alloc(Node)); // dies
    gc(); }`,
  'a store to b in main(), which had held it.': `void main() {
    Node first = alloc(Node);
    Node a = alloc(Node);
    Node b = a;
    a = null;
    int i = 0;
    while (i < 300000) { i = i + 1; }
    b = null; // dies
    while (i > 0) { i = i - 1; } }`,
};

function summaryOf(body, options) {
  const text = `type Node { Node next; }\n${body}`;
  const story = tell(finish(playerOf(text, { heap: '2M', ...options })), 2);
  const entries = story.entries.map((entry) => ({ ...entry, when: 'past' as const }));
  const line = text.split('\n').findIndex((each) => each.endsWith('// dies')) + 1;
  return { ...summarize('It', entries, undefined), line, entries };
}

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each(Object.entries(KILLERS))('blames %s', (cause, body) => {
    const { sentence, line } = summaryOf(body, { collector });
    expect(sentence.replace(/clock [\d,]*\d/, 'clock N')).toBe(
      `It died at clock N, on line ${line}, cut off by ${cause}`,
    );
  });

  it('names the store that first cut off an object which its finalizer brought back', () => {
    const body = `void farewell(Node n) { }
      void main() {
      Node first = alloc(Node);
      Node a = alloc(Node);
      addFinalizer(farewell, a);
      a = null; // dies
      gc(); awaitFinalizers(); gc(); }`;
    const { sentence, line, entries } = summaryOf(body, { collector });
    expect(entries.find(({ kind }) => kind === 'resurrected').during ?? 'collection 1').toMatch(/collection 1$/);
    expect(sentence).toMatch(new RegExp(`line ${line}, by a store to a .*came back for its finalizer.*from farewell`));
  });
});

it('passes over most of an endless series of losses and returns, says so, and still finds the last loss', () => {
  const text = `void main() {
    object kept = alloc(0, 1);
    weakref cache = weakRef(kept);
    int i = 0;
    while (i < 300000) { kept = null; kept = getWeakReferent(cache); i = i + 1; }
    kept = null;
    gc(); }`;
  const { entries, mayHaveGaps } = tell(finish(playerOf(text, { collector: 'marksweep' })), 1);
  expect(mayHaveGaps).toBe(true);
  expect(entries.findLast(({ kind }) => kind === 'unreachable').span.line).toBe(6);
  const omitted = entries.find(({ kind }) => kind === 'omitted')?.title.match(/\d[\d,]*/g) ?? [];
  const found = omitted.reduce((sum, count) => sum + Number(count.replaceAll(',', '')), entries.length);
  expect(found).toBeLessThan(600_000 / 4);
});

it('keeps both ends of an endless log in order, and counts what lies between', () => {
  const log = new CappedLog(3);
  for (let clock = 1; clock <= 11; clock++)
    log.add({ kind: 'marked', title: `${clock}`, text: '', moment: { clock, slice: clock, legs: [] } });
  expect(log.entries.map(({ title }) => title)).toEqual(['1', '2', '3', '5 more marks', '9', '10', '11']);
});
