import { COLLECTORS } from '../core/collectors/registry';
import { exitStatus } from '../core/machine/failure';
import { type Instruments, Machine, type Observer } from '../core/machine/machine';
import { readSettings } from '../core/options/table';
import { prepare } from '../core/prepare';

export const COLLECTOR_NAMES = COLLECTORS.map(({ name }) => name);
/** One that sweeps, one that copies and one that moves objects concurrently: for what hardly depends on the collector. */
export const VARIED = ['jsc', 'semispace', 'shenandoah'];
/** These forward a small object where the others mark it, and sweep no block of them. */
export const COPYING = ['semispace', 'gencopy'];

/** A machine that has not started. `options` are launch attributes, such as `{ collector: 'marksweep' }`. */
export function boot(text: string, options = {}, instruments: Instruments = {}, observer: Partial<Observer> = {}) {
  const { run, diagnostics } = prepare(text, readSettings(options));
  if (run === undefined) throw new Error(diagnostics.map((d) => `${d.span.line}: ${d.message}`).join('\n'));
  const output: string[] = [];
  const log: string[] = [];
  const recorder = { print: (line) => void output.push(line), log: (line) => void log.push(line) };
  return {
    machine: new Machine(run, { ...recorder, ...observer }, { isUncounted: true, ...instruments }),
    output,
    log,
  };
}

export function run(text: string, options = {}, instruments: Instruments = {}) {
  const booted = boot(text, options, instruments);
  const outcome = booted.machine.run();
  return { ...booted, status: exitStatus(outcome), failure: outcome.failure };
}

/** A heap made for a slide cannot hold one of jsc's blocks. */
export function roomFor(text: string, collector: string) {
  return collector === 'jsc' && /option heap "\d+"/.test(text) ? { heap: '64K' } : {};
}
