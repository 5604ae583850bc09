import { describe, expect, it } from 'vitest';
import { Inspector } from '../../core/inspect/inspector';
import { digest } from '../../core/machine/digest';
import { EVENT_KINDS } from '../../core/machine/events';
import { topFrame } from '../../core/machine/frames';
import type { Machine } from '../../core/machine/machine';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings, seedsOf } from '../programs/settings';
import { boot, COLLECTOR_NAMES, run } from '../run';

/** Runs some slices, and on to the next point at which a checkpoint can be taken. */
function advance(machine: Machine, slices: number) {
  for (let slice = 0; machine.outcome === undefined && (slice < slices || !machine.isAtRest); slice++)
    machine.runSlice();
}

function countSlices(machine: Machine) {
  let slices = 0;
  for (; machine.outcome === undefined; slices++) machine.runSlice();
  return slices;
}

function lookAtEverything(machine: Machine) {
  const inspector = new Inspector(machine, 'script.gcs');
  for (const space of inspector.overview().spaces) {
    for (const { id } of inspector.blocks(space.id, 0, 3)) {
      const cell = Number(inspector.block(Number(id)).cells[0].id);
      inspector.cell(cell);
      inspector.liveness(cell);
    }
  }
}

describe.each(COLLECTOR_NAMES)('%s', (collector) => {
  it.each(seedsOf(collector, 2, 12))('gives program %i one digest, however it is executed', (seed) => {
    const { text } = generateProgram(seed);
    const settings = { ...randomSettings(seed, collector), grain: 'packet' };
    const digests = [
      run(text, settings, { tier: 'generators' }),
      run(text, settings, { tier: 'interpreted' }),
      run(text, settings, { tier: 'compiled' }),
      run(text, settings, { identities: true }),
      run(text, { ...settings, verify: true }),
    ].map(({ machine }) => digest(machine));
    expect(digests).toEqual(digests.map(() => digests[0]));
  });

  it.each(seedsOf(collector, 1, 2))('tells of program %i alike from both tiers', (seed) => {
    const { text } = generateProgram(seed);
    const settings = { ...randomSettings(seed, collector), grain: 'packet' };
    const heard = (tier, names: string[]) => {
      const told: string[] = [];
      const event = (each) => {
        const thread = machine.scheduler.running!;
        const frame = thread.kind === 'script' ? topFrame(machine.program, thread) : undefined;
        const slots = frame?.liveSlots().map((slot) => frame.read(slot).bits);
        told.push(`${each.kind} ${each.cell} ${machine.clock.now} ${frame?.pc} ${frame?.caller?.pc} ${slots}`);
      };
      const { machine } = boot(text, settings, { tier, identities: true }, { event });
      machine.watch({ events: new Set(names), statements: new Set() });
      machine.run();
      return told.join('\n');
    };
    for (const names of [['allocate'], ['store', 'barrier', 'forward', 'destroy']]) {
      const interpreted = heard('interpreted', names);
      expect(interpreted).toContain(names[0]);
      expect(heard('compiled', names)).toBe(interpreted);
    }
  });

  it.each(seedsOf(collector, 1, 6))('is not disturbed in program %i by being watched and inspected', (seed) => {
    const { text } = generateProgram(seed);
    const settings = randomSettings(seed, collector);
    let stops = 0;
    const look = (every: number) => ++stops % every === 0 && lookAtEverything(machine);
    const observer = { event: ({ kind }) => look(kind === 'phase' ? 29 : 1999), statement: () => look(19997) };
    const { machine } = boot(text, settings, { identities: true }, observer);
    const events = [...EVENT_KINDS, ...machine.definition.events].map(({ name }) => name);
    machine.watch({ events: new Set(events), statements: 'all' });
    machine.run();
    expect(stops).toBeGreaterThan(1999);
    expect(digest(machine)).toBe(digest(run(text, settings).machine));
  });

  it.each(seedsOf(collector, 2, 10))(
    'goes on from a checkpoint of program %i, in the same machine or another',
    (seed) => {
      const { text, expected } = generateProgram(seed);
      const settings = { ...randomSettings(seed, collector), verify: seed % 2 === 0 };
      const whole = boot(text, settings);
      const slices = countSlices(whole.machine);

      const first = boot(text, settings);
      advance(first.machine, (slices * ((seed % 4) + 1)) / 5);
      const [checkpoint, then, printed] = [first.machine.checkpoint(), digest(first.machine), first.output.length];
      first.machine.run();

      for (const { machine, output } of [first, boot(text, settings), whole]) {
        machine.restore(structuredClone(checkpoint));
        expect(digest(machine)).toBe(then);
        output.length = 0;
        expect(machine.run().failure).toBeUndefined();
        expect(output).toEqual(expected.slice(printed));
        expect(digest(machine)).toBe(digest(first.machine));
      }
    },
  );

  it('runs two machines by turns as it runs each alone', () => {
    const programs = [3, 4].map((seed) => [generateProgram(seed).text, { collector, quantum: 5, heap: '2M' }] as const);
    const pair = programs.map(([text, settings]) => boot(text, settings, { tier: 'compiled' }).machine);
    while (pair.some(({ outcome }) => outcome === undefined)) for (const machine of pair) advance(machine, 1);
    expect(pair.map(digest)).toEqual(programs.map(([text, settings]) => digest(run(text, settings).machine)));
  });

  it('tells apart runs that differ in one int, wherever it is kept', () => {
    const after = (field: number, variable: number, global: number) => {
      const text = `int g; void main() { object o = alloc(0, 1); o.int[0] = ${field}; int v = ${variable}; g = ${global}; }`;
      return digest(run(text, { collector }).machine);
    };
    expect(new Set([after(1, 1, 1), after(2, 1, 1), after(1, 2, 1), after(1, 1, 2)]).size).toBe(4);
  });
});
