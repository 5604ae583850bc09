import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFiles, snapshotOf } from '../v8/snapshots';
import { runNode } from './heaps';

const CLI = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));
const file = scratchFiles();
const dump = (...args) => spawnSync(process.execPath, [CLI, 'dump', ...args], { encoding: 'utf8' });
const json = (...args) => JSON.parse(dump(...args, '--json').stdout);
const [early, middle, late] = ['early', 'middle', 'late'].map((name) => file(`${name}.heapsnapshot`));

// Each round leaks 100 sessions, of which half were current before, and replaces the 500 current ones.
beforeAll(() => {
  runNode(
    `class Session { data = new Array(100).fill(0) }
    globalThis.forgotten = new Map();
    for (const path of process.argv.slice(1)) {
      for (let at = 0; at < 100; at++) forgotten.set('id' + forgotten.size, (at < 50 && globalThis.current?.[at]) || new Session());
      globalThis.current = Array.from({ length: 500 }, () => new Session());
      snapshot(path);
    }`,
    early,
    middle,
    late,
  );
});

describe('tricolor dump', () => {
  it("lists the largest objects by the file's own ids, and writes nothing else to a pipe", () => {
    const { status, stdout, stderr } = dump(late, '--top', '3000', '--json');
    expect([status, stderr]).toEqual([0, '']);
    const { nodeCount, top } = JSON.parse(stdout);
    const { snapshot, nodes, strings } = JSON.parse(fs.readFileSync(late, 'utf8'));
    const fields = snapshot.meta.node_fields;
    expect([nodeCount, top.length]).toEqual([snapshot.node_count, 3000]);
    expect(top.map(({ retainedSize }) => retainedSize)).toEqual(
      top.map(({ retainedSize }) => retainedSize).sort((a, b) => b - a),
    );
    const { id } = top.find(({ name, kind }) => name === 'Session' && kind === 'object');
    const at = nodes.findIndex((value, place) => value === id && place % fields.length === fields.indexOf('id'));
    expect(strings[nodes[at - fields.indexOf('id') + fields.indexOf('name')]]).toBe('Session');
    expect(dump(late, '--why', `@${id}`).stdout).toMatch(
      /Session @\d+ retains .*\n\n {2}global → \.(current|forgotten)/,
    );
  });

  it('says why a class is alive, what would free it, and where a text is', () => {
    const { stdout } = dump(late, '--why', 'session', '--cut', 'Session', '--find', 'id299');
    expect(stdout).toContain('500 by global → .current → [*]');
    expect(stdout).toContain('300 by global → .forgotten → value');
    expect(stdout).toContain('Clearing 2 references frees the 800 instances of Session');
    expect(stdout).toMatch(/1 object found.*"id299"\n/s);
  });

  it('names what grew and the path that it grew on, and not what only turned over', () => {
    const { matchedBy, classes } = json(early, middle, late).growth;
    const sessions = classes.find(({ name }) => name === 'Session');
    expect([matchedBy, sessions.steady]).toEqual(['ids', true]);
    expect(sessions.amounts.map(({ count }) => count)).toEqual([600, 700, 800]);
    expect(sessions.added.count - sessions.removed.count).toBe(200);
    expect(sessions.paths.groups).toMatchObject([{ text: 'global → .forgotten → value', count: 200 }]);
  });

  it('says how many classes that grew it has left out', () => {
    const grown = json(early, late, '--top', '1000').growth.classes.length;
    expect(dump(early, late, '--top', '1').stdout).toContain(
      `and ${grown - 1} more that grew; --top ${grown} lists all`,
    );
  });

  it('follows ids while a heap doubles, and notices files in the wrong order', () => {
    const [small, large] = [file('small.heapsnapshot'), file('large.heapsnapshot')];
    runNode(
      `class Item {}
      snapshot(process.argv[1]);
      globalThis.items = Array.from({ length: 50000 }, () => new Item());
      snapshot(process.argv[2]);`,
      small,
      large,
    );
    const { matchedBy, classes } = json(small, large).growth;
    expect([matchedBy, classes[0].added.count]).toEqual(['ids', 50000]);
    expect(classes[0].paths.groups).toMatchObject([{ text: 'global → .items → [*]', count: 50000 }]);
    expect(dump(large, small).stdout).toContain('files out of order');
  });

  it('does not match ids across processes', () => {
    const other = file('other.heapsnapshot');
    runNode(
      `class Session {}
      require('node:http');
      globalThis.current = Array.from({ length: 500 }, () => new Session());
      globalThis.forgotten = new Map(Array.from({ length: 150 }, (_, at) => [at, new Session()]));
      snapshot(process.argv[1]);`,
      other,
    );
    const { matchedBy, notes, classes } = json(early, other, '--max-growth', 'Session=0').growth;
    expect([matchedBy, notes]).toEqual(['counts', [expect.stringContaining('another process')]]);
    const sessions = classes.find(({ name }) => name === 'Session');
    expect(sessions.added).toBeUndefined();
    expect(sessions.paths.groups).toMatchObject([{ text: 'global → .forgotten → value', count: 50 }]);
  });

  it.each([
    [['Session=200', '10M'], 0, /ok: Session changed by \+200 instances.*\nok: the heap/],
    [['Session=199'], 1, /\+200 .* by global → \.forgotten → value.*FAILED: Session/s],
    [['Sesion=0', '1k'], 1, /check the name\nFAILED: the heap/],
  ])('with the limits %s ends with %i', (limits, status, text) => {
    const result = dump(early, late, ...limits.flatMap((limit) => ['--max-growth', limit]));
    expect([result.status, result.stdout]).toEqual([status, expect.stringMatching(text)]);
  });

  it.each([
    [[late, '--why', 'A', '--why', 'B'], '--why takes one subject, but was given "A" and "B"'],
    [[late, '--cut', 'A', '--cut', 'B'], '--cut takes one subject'],
    [[late, '--find', 'A', '--find', 'B'], '--find takes one subject'],
    [[late, '--why', 'Sess'], 'no instance of a class "Sess"; it has Session'],
    [[late, '--cut', '@99999999'], 'no object with the id @99999999'],
    [[late, '--max-growth', '1M'], 'needs two dumps'],
    [[early, late, '--max-growth', 'Session=many'], 'such as Session=0'],
    [[late, '--top', 'few'], 'top must be a whole number'],
    [[file('missing')], 'cannot read'],
  ])('refuses bad input, case %#', (args, message) => {
    const { status, stdout, stderr } = dump(...args);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  });

  it('lets no control character through, in any answer or error', () => {
    const nasty = 'Bad\x1b[2J\x07\r\n\x9b\x7f\u202e\u2028';
    const nodes = [
      { type: 'synthetic', edges: [['element', 1, 1]] },
      { name: `Holder${nasty}`, size: 8, edges: [['property', nasty, 2]] },
      { name: nasty, size: 8, edges: [['property', 'text', 3]] },
      { type: 'string', name: nasty, size: 8 },
    ];
    const path = file('nasty.heapsnapshot', JSON.stringify(snapshotOf(nodes)));
    const asked = ['--why', '7', '--cut', '5', '--find', 'bad'];
    for (const flags of [[], asked, [...asked, '--json'], ['--why', 'Holder']]) {
      const { stdout, stderr } = dump(path, ...flags);
      expect(stdout + stderr).toContain('Bad\\u001b[2J');
      expect(stdout + stderr).not.toMatch(/[^\n -~→’]/);
    }
    expect(json(path).top.map(({ name }) => name)).toContain(nasty);
  });
});
