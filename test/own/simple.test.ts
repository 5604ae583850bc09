import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { subjectOf } from './load';
import { CONFORMANCE } from '../../core/check/conformance';
import { conformanceTrial, randomTrial } from '../../core/check/standard';
import { attempt, prepareTrial } from '../../core/check/trial';
import { Inspector } from '../../core/inspect/inspector';
import { digest } from '../../core/machine/digest';
import { Machine } from '../../core/machine/machine';
import { supervisorOf } from '../../server/own/supervisor';
import { CHENEY, MARK_COMPACT } from './sources';

const SCRIPT = `
option heap "16K";
void main() {
  object kept = alloc(2, 0);
  weakref lost = weakRef(alloc(0, 1100));
  kept.object[0] = alloc(1, 1100);
  kept.object[1] = kept;
  weakref held = weakRef(kept);
  hash(kept);
  gc();
}`;

describe.each([
  ['mark-compact.ts', MARK_COMPACT, 1],
  ['cheney.js', CHENEY, 11],
])('%s', (name, source, seed) => {
  const subject = subjectOf(source, { name });

  it.each(CONFORMANCE)('passes $name', (program) => {
    expect(attempt(conformanceTrial(program, subject), subject)!.finding).toBeUndefined();
  });

  it.each([seed, seed + 1])('passes random program %i', (index) => {
    expect(attempt(randomTrial(index, 'threads', subject), subject)!.finding).toBeUndefined();
  });

  it('can be looked at before each of its statements, which changes nothing', () => {
    const traced = subjectOf(source, { name, forDebugger: true });
    const { run } = prepareTrial({ text: SCRIPT, options: { heap: '32K' } }, traced);
    const states = new Set();
    const look = () => {
      const inspector = new Inspector(machine, 'a.gcs');
      for (const block of inspector.blocks('Heap', 0, 100)) {
        const { cells, bytes } = inspector.block(Number(block.id));
        expect(cells.reduce((sum, cell) => sum + cell.bytes, 0)).toBe(bytes);
        for (const { id, object, state } of cells) {
          states.add(state);
          expect(object === undefined).toBe(state === 'free');
          inspector.cell(Number(id), 0, 4);
          const { reachable, verdict, difference } = inspector.liveness(Number(id));
          if (object) inspector.forwarding(Number(id));
          // While a compactor rewrites references, they lead to where the objects will be.
          if (reachable && machine.cycles.phase?.name !== 'compact' && difference?.title !== 'Stale copy')
            expect(verdict.live).toBe(true);
        }
      }
    };
    const machine = new Machine(run!, { print() {}, log() {}, event: look }, { identities: true });
    const names = supervisorOf(machine)!.code.sources.statements.map(({ event }) => event.name);
    machine.watch({ events: new Set(names), statements: new Set() });
    expect(machine.run().failure).toBeUndefined();
    expect([...states]).toEqual(expect.arrayContaining(['free', 'allocated', 'marked', 'dead']));
    expect(states).toContain(name === 'cheney.js' ? 'forwarded' : 'grey');
    const plain = attempt({ text: SCRIPT, options: { heap: '32K' }, isOverLimit: () => undefined }, subject)!;
    expect(digest(machine)).toBe(digest(plain.machine));
  });
});

describe('the tutorial', () => {
  const tutorial = fs.readFileSync(new URL('../../docs/tutorial.md', import.meta.url), 'utf8');
  const lines = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

  it('shows the code of mark-compact, and all of it', () => {
    const shown = [...tutorial.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => lines(code));
    for (const block of shown) expect(lines(MARK_COMPACT).join('\n')).toContain(block.join('\n'));
    expect(lines(MARK_COMPACT).filter((line) => !line.startsWith('//') && !shown.flat().includes(line))).toEqual([]);
  });

  it('imports only the interface, and is short', () => {
    expect(MARK_COMPACT.match(/from '.*'/g)).toEqual(["from 'tricolor'"]);
    expect(MARK_COMPACT.split('\n').length).toBeLessThan(160);
  });
});
