import { expect, test } from 'vitest';
import { Player } from '../../core/history/player';
import { NOTHING, watchAll } from '../../core/history/points';
import { topFrame } from '../../core/machine/frames';
import { ObjectInfo } from '../../core/inspect/object-info';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { compileQuery } from '../../core/query/compile';
import { namesAtEvent } from '../../core/query/names';
import { COLLECTOR_NAMES } from '../run';

const SCRIPT = `type Node { Node next; int value; }
void main() {
  Node list = null;
  int i = 0;
  while (i < 3000) {
    Node node = alloc(Node);
    node.value = i;
    if (i % 50 == 0) { node.next = list; list = node; weakref weak = weakRef(alloc(1, i % 7)); }
    if (i % 1000 == 999) { gc(); }
    i = i + 1;
  }
}`;

function play(collector, listen) {
  const player = new Player(prepare(SCRIPT, readSettings({ collector })).run);
  const { watch, hear } = listen(player);
  player.follow({ watch, hear: (point) => point.kind === 'event' && 'cell' in point.event && hear(point.event) });
  while (!player.machine.outcome) player.playSlice();
  expect(player.machine.outcome.failure).toBeUndefined();
}

/** The id and moment of each allocation and mark that is heard. Each test is a watcher's sieve for allocations. */
function heardWith(...tests) {
  const heard = [];
  play('marksweep', (player) => {
    const idOf = ({ cell }) => player.machine.identities.idAt(cell);
    const watches = tests.map((passes) => ({
      ...NOTHING,
      events: new Set(['allocate', 'mark']),
      eventSieves: passes && new Map([['allocate', (event) => passes(idOf(event))]]),
    }));
    return { watch: watchAll(...watches), hear: (event) => heard.push([event.kind, idOf(event), player.moment]) };
  });
  return heard;
}

test('an event is heard if any watcher wants it, at the moment that it has with no sieve', () => {
  const all = heardWith(undefined);
  const [few, others] = [(id) => id % 700 === 0, (id) => id === 2345];
  expect(heardWith(few, others)).toEqual(all.filter(([kind, id]) => kind === 'mark' || few(id) || others(id)));
  expect(heardWith(few, undefined)).toHaveLength(all.length);
});

test('in compiled code, a statement that gets through its sieve has the moment that it has with none', () => {
  // Slices end at calls and loops, the heap fills at allocations, and a built-in leaves compiled code.
  const text = `void leaf(int n) { object o = alloc(9, 9); }
    int down(int n) { if (n % 5 == 0) { return tid(); } leaf(n); return down(n - 1); }
    void main() { int n = 0; while (n < 2000) { down(n); n = n + 1; } }`;
  const wanted = (n) => n % 97 === 3;
  const heard = (isSieved) => {
    const player = new Player(prepare(text, readSettings({ heap: '256K', quantum: 7 })).run);
    const { program } = player.machine;
    const nIn = (thread) => topFrame(program, thread).read(0).bits;
    const pcs = [...program.code.keys()].filter((pc) => program.code[pc].statement);
    const statementSieves = new Map(isSieved ? pcs.map((pc) => [pc, (thread) => wanted(nIn(thread))]) : []);
    const [moments, all] = [[], []];
    const hear = ({ kind, thread }) => {
      if (kind === 'statement') all.push(kind);
      if (kind === 'statement' && wanted(nIn(thread))) moments.push(player.moment);
    };
    player.follow({ watch: { ...NOTHING, statements: new Set(pcs), statementSieves }, hear });
    while (!player.machine.outcome) player.playSlice();
    return { moments, count: all.length };
  };
  const [sieved, whole] = [heard(true), heard(false)];
  expect(sieved.moments).toEqual(whole.moments);
  expect(sieved.count).toBeGreaterThan(100);
  expect(sieved.count).toBeLessThan(whole.count / 2);
});

test.each(COLLECTOR_NAMES)('on %s, a condition reads what the inspector shows', (collector) => {
  const [read, shown] = [[], []];
  play(collector, ({ machine }) => {
    const query = (text) => compileQuery(text, machine, namesAtEvent(machine, 'free')).read;
    const [fields, value] = [['type', 'size', 'line'].map(query), query('object.value')];
    return {
      watch: { ...NOTHING, events: new Set(['allocate', 'mark', 'forward', 'free']) },
      hear(event) {
        for (const cell of [event.cell, event.from ?? event.cell + 4]) {
          const object = ObjectInfo.at(machine, cell);
          const hasValue = object?.typeName === 'Node' && !object.isDestroyed;
          read.push(`${fields.map((field) => field({ cell }))} ${hasValue && value({ cell })}`);
          const facts = object ? [object.typeName, object.bytes, object.site.span.line] : ['', 0, 0];
          shown.push(`${facts} ${hasValue && object.int(0).value}`);
        }
      },
    };
  });
  expect(read.length).toBeGreaterThan(6000);
  expect(read).toEqual(shown);
});
