import { expect, it } from 'vitest';
import { MAX_THREADS } from '../../core/machine/machine';
import { HeldOutput, MAX_HELD_CHARACTERS } from '../../server/cli/held-output';
import { boot, run } from '../run';

/** Each frame of `down` takes a little over 8 KB, so that stacks fill in few calls. */
const deepThreads = (threads: number, depth: number) => `
  void down(int n) { if (false) { ${Array.from({ length: 1024 }, (_, index) => `int v${index};`).join('')} }
    if (n > 0) { down(n - 1); } else { barrierWait("all", ${threads}); }
  }
  void main() { int i = 0; while (i < ${threads}) { spawn(down, ${depth}); i = i + 1; } }`;

it.each([
  ['one stack fits just under its limit', 1, 4000, undefined],
  ['one stack overflows just over it', 1, 4100, expect.stringMatching(/down\(\).* 32 MB/)],
  ['all stacks overflow together', 20, 2000, expect.stringMatching(/all threads.* 256 MB/)],
])('%s', (_, threads, depth, message) => {
  const { failure } = run(deepThreads(threads, depth), { heap: '1M', quantum: 100 });
  expect(failure && [failure.message, failure.span.line]).toEqual(message && [message, 3]);
});

it('threads run up to their limit', () => {
  const text = (count) => `void wait() { barrierWait("all", ${count}); }
    void main() { int i = 1; while (i < ${count}) { spawn(wait); i = i + 1; } wait(); }`;
  expect(run(text(MAX_THREADS), { heap: '1M' }).status).toBe(0);
  expect(run(text(MAX_THREADS + 1), { heap: '1M' }).failure.message).toContain(`${MAX_THREADS} threads`);
});

it('output that is held back ends the run at the print that passes its limit', () => {
  const held = new HeldOutput();
  const text = `void main() { while (true) {\nprint("${'x'.repeat(99_999)}"); } }`;
  const { failure } = boot(text, { heap: '1M' }, {}, { print: (line) => held.add(line) }).machine.run();
  expect(failure).toMatchObject({ message: expect.stringContaining(`${MAX_HELD_CHARACTERS}`), span: { line: 2 } });
  expect(held.lines).toHaveLength(MAX_HELD_CHARACTERS / 100_000);
});
