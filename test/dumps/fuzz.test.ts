import { expect, it } from 'vitest';
import { SAMPLES, tryFormat } from '../proof/dump-trial';

it.each(Object.keys(SAMPLES))('a damaged %s dump is refused, or read as a sound graph', async (format) => {
  const counts = { read: 0, refused: 0 };
  for (let seed = 0; seed < 400; seed++) {
    const outcome = await tryFormat(format, seed).catch((cause) =>
      Promise.reject(new Error(`seed ${seed}`, { cause })),
    );
    counts[outcome]++;
  }
  expect(Math.min(counts.read, counts.refused)).toBeGreaterThan(40);
});
