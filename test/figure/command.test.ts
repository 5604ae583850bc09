import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { escapeXml } from '../../core/figure/svg';
import { useFolder } from '../folder';
import { COLLECTOR_NAMES } from '../run';

const { write, read, tricolor } = useFolder();

const SCRIPT = `type Node { Node next; }
void main() { Node head = alloc(Node); head.next = alloc(Node); Node lost = alloc(Node); lost = null; gc(); }`;

function figure(flags: string[], text = SCRIPT) {
  write({ 'list.gcs': text });
  return tricolor('figure', 'list.gcs', ...flags);
}

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each(['graph', 'map'])('writes the %s at each step, with one size and fixed places', (of) => {
    const flags = ['--collector', collector, '--heap', '512K', '--of', of, '--out', collector, '--json'];
    const { status, stdout } = figure(['--at', 'allocate,collection', '--at', 'mark,forward', ...flags]);
    const { figures, truncated } = JSON.parse(stdout);
    expect([status, truncated]).toEqual([0, false]);
    expect(figures.slice(0, 4).map(({ event }) => event)).toEqual(['allocate', 'allocate', 'allocate', 'collection']);
    expect(figures.length).toBeGreaterThanOrEqual(6);
    const files = figures.map(({ file }) => file);
    expect(files[0]).toBe(path.join(collector, `list-${of}-001.svg`));
    expect(files.toSorted()).toEqual(files);

    const documents = files.map(read);
    const distinct = (pattern: RegExp) => new Set(documents.flatMap((svg) => pattern.exec(svg)?.[1] ?? [])).size;
    expect(distinct(/^(<svg .*)/)).toBe(1);
    expect(distinct(/(<g transform.*)/)).toBe(1);
    // In the map, the third object is the one that no collector moves.
    expect(distinct(of === 'graph' ? /<text (x=\S+ y=\S+).*>#1 Node</ : /<text (x=\S+ y=\S+).*>#3</)).toBe(1);
    for (const svg of documents) {
      expect(new Set(svg.match(/(?<=<)\w+/g))).toEqual(new Set(['svg', 'title', 'desc', 'rect', 'text', 'path', 'g']));
      expect(svg).not.toMatch(/var\(|NaN|undefined|Infinity|href| style/);
    }
  });
});

it('gives the same bytes each time, whatever the line ends', () => {
  const [first, second] = [SCRIPT, `\ufeff${SCRIPT.replaceAll('\n', '\r\n')}`].map((text, index) =>
    figure(['--at', 'PHASE', '--out', `same/${index}`], text)
      .stdout.trim()
      .split('\n')
      .map(read),
  );
  expect(first.length).toBeGreaterThan(2);
  expect(second).toEqual(first);
});

it('takes a condition, and stops an endless run at the limit', () => {
  const endless = 'void main() { while (true) { object o = alloc(0, 1); } }';
  const { status, stdout, stderr } = figure(['--at', 'allocate if id > 70', '--limit', '2', '--around', '#7'], endless);
  expect(status).toBe(0);
  expect(stderr).toContain('only the first 2 figures');
  const documents = stdout.trim().split('\n').map(read);
  expect(documents.map((svg) => /<title>(#\d+)/.exec(svg)[1])).toEqual(['#71', '#72']);
  expect(documents[1]).toContain('1 of 72 objects, around #7 object');
});

it('keeps the figures of a script that then fails', () => {
  const { status, stdout } = figure(
    ['--at', 'allocate', '--out', 'failed'],
    'void main() { object o = alloc(0, 1); o = null; o.int[0] = 1; }',
  );
  expect([status, stdout]).toEqual([1, `${path.join('failed', 'list-graph-001.svg')}\n`]);
});

it.each([
  [[], /required option '--at/],
  [['--at', 'marc'], /jsc has no event 'marc'\. Its events are phase, /],
  [['--at', 'sweep if siez > 1'], /--at: .*siez/],
  [['--at', 'forward'], /no event of the run matches --at forward/],
  [['--at', 'mark', '--of', 'pie'], /graph, map/],
  [['--at', 'mark', '--limit', '1000'], /999/],
  [['--at', 'mark', '--out', 'list.gcs'], /list\.gcs/],
])('refuses %j', (flags, reason) => {
  const { status, stdout, stderr } = figure([...flags, '--json']);
  expect([status, JSON.parse(stdout).status]).toEqual([2, 2]);
  expect(stderr).toMatch(reason);
  expect(stderr).not.toMatch(/\n\s+at /);
});

it('writes any text as text', () => {
  expect(escapeXml('<a b="&">é\u0000')).toBe('&#60;a b=&#34;&#38;&#34;&#62;é\ufffd');
});
