import { expect, test } from 'vitest';
import { explanation } from '../../extension/inline/explanation';

const liveness = {
  cell: { id: 'c', address: '0x4020', offset: 32, bytes: 32, state: 'marked', object: '#2 Node' },
  block: 'b',
  allocatedAt: { path: '/scripts (old)/list.gcs', line: 5, column: 3 },
  verdict: {
    live: true,
    brief: 'live: marked',
    reason: 'Its mark bit is set.',
    tests: [{ question: 'Is it marked?', values: 'bit 2 is 1', answer: true }],
    provisional: false,
    caveats: [],
  },
  reachable: true,
  path: [
    { via: 'list in main()', cell: 'a', object: '#1 Node' },
    { via: '.next', cell: 'c', object: '#2 Node', skipped: 40 },
  ],
};

const unescaped = (markdown) => markdown.replace(/\\(.)/g, '$1');
const linksIn = (markdown) => [...markdown.replace(/\\./g, '').matchAll(/\]\(([^)]*)\)/g)].map(([, to]) => new URL(to));

test('gives the verdict, the path and the tests', () => {
  expect(unescaped(explanation('tail', liveness)).split('\n\n').slice(0, -1)).toEqual([
    '● **live: marked** · tail is #2 Node at 0x4020',
    'Its mark bit is set.',
    '**Reachable:** list in main() → #1 Node, (40 more) .next → #2 Node',
    '1. Is it marked? **yes** (bit 2 is 1)',
  ]);
});

test('says why an unreachable cell is live', () => {
  const difference = { title: 'Floating garbage', text: 'It died after it was marked.' };
  const text = unescaped(explanation('tail', { ...liveness, reachable: false, path: [], difference }));
  expect(text).toContain('**Unreachable**');
  expect(text).toContain('**Floating garbage:** It died after it was marked.');
});

test('links carry their arguments whole, brackets in a path included', () => {
  const [panel, story, source] = linksIn(explanation('tail', liveness));
  expect(JSON.parse(decodeURIComponent(panel.search.slice(1)))).toEqual([{ selection: { block: 'b', cell: 'c' } }]);
  expect([story.pathname, story.search]).toEqual(['tricolor.showStory', panel.search]);
  expect(JSON.parse(decodeURIComponent(source.search.slice(1)))).toEqual([liveness.allocatedAt]);
});

test("a script's text stays text", () => {
  const object = '[see](command:tricolor.reveal) <b>__x__</b>\n\n# $(bug)';
  const markdown = explanation('_a_', { ...liveness, cell: { ...liveness.cell, object } });
  expect(linksIn(markdown)).toHaveLength(3);
  expect(markdown.replace(/\\./g, '').split('\n')[0]).not.toMatch(/[<_#$[]/);
});
