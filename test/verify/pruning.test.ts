// A prune is skipped if nothing has changed since the last. Each way of letting go of an object must count as a change.
import { describe, expect, it } from 'vitest';
import { boot } from '../run';

const HOLDER = 'object a = alloc(1, 0); object b = alloc(0, 1); int where = addressOf(b);';

/** At each line that the script prints, whether the verifier objects to freeing the cell at that address. */
function objections(body: string) {
  const said = [];
  const print = (line) => {
    try {
      machine.verifier.claims.freeing(Number(line), Number(line) + 8);
      said.push(false);
    } catch (error) {
      said.push(/frees #2/.test(error.message));
    }
  };
  const { machine } = boot(
    `void main() { ${HOLDER} ${body} }`,
    { collector: 'marksweep', verify: true },
    {},
    { print },
  );
  expect(machine.run().failure).toBeUndefined();
  return said;
}

describe('an object may be freed only after', () => {
  it.each([
    ['its root is cleared', '', 'b = null;'],
    ['its root is given another object', '', 'b = a;'],
    ['its slot is cleared', 'a.object[0] = b; b = null;', 'a.object[0] = null;'],
    ['its handle is released', 'weakhandle h = weakHandle("jni", b); b = null;', 'releaseHandle(h);'],
  ])('%s', (_, hold, letGo) => {
    expect(objections(`${hold} print(where); print(where); ${letGo} print(where);`)).toEqual([true, true, false]);
  });
});
