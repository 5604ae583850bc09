import { describe } from 'vitest';
import { findProgram } from '../../scripts/conda.mjs';

/** A suite that is given the runtime's program. `npm test` installs that, and fails in CI if it cannot. */
export function describeWith(runtime, title, body) {
  const program = findProgram(runtime);
  const suite = program || process.env.CI === 'true' ? describe : describe.skip;
  suite(program ? title : `${title} (needs ${runtime.name} ${runtime.version})`, () =>
    body(program ?? runtime.program),
  );
}
