// The checks that need no suite. Each script carries its options as lines, so that it fails alike when run by itself.
import { formatBytes } from '../heap/address';
import { HEAP, SEED } from '../options/common';
import { findOption, valueOf } from '../options/option';
import { optionsWith } from '../options/table';
import { type Conformance, LIVE_BYTES } from './conformance';
import type { Level } from './levels';
import { generateProgram } from './programs/generate';
import { pressureFor, promisedHeap } from './programs/settings';
import { type Subject, type Trial, withinTicks } from './trial';

/** Far more than any of them needs. */
const isOverLimit = withinTicks(100_000_000);

export function conformanceTrial({ checks, options, text }: Conformance, subject: Subject): Trial {
  const heap = subject.flags.has(HEAP.name)
    ? valueOf(HEAP, subject.flags)
    : promisedHeap(subject.definition, LIVE_BYTES);
  const script = text((bytes) => Math.ceil((3 * heap) / bytes));
  const comment = `// Checks that ${checks}.\n// It keeps less than ${formatBytes(LIVE_BYTES)} alive.\n`;
  return {
    text: `${comment}${optionLines({ heap, verify: true, ...options }, subject)}\n${script}`,
    isThorough: true,
    isOverLimit,
  };
}

/** They count from the option `seed`. */
export function randomTrial(index: number, level: Level, subject: Subject): Trial {
  const seed = (valueOf(SEED, subject.flags) + index) | 0;
  const { text, expected } = generateProgram(seed, level);
  const options = pressureFor(seed, subject.definition, level);
  const body = text.replace(/^option (\w+) .*\n/gm, (line, name: string) => (name in options ? '' : line));
  return { text: optionLines({ ...options, verify: true }, subject) + body, expected, isThorough: true, isOverLimit };
}

/** Leaves out those at their defaults, and those that a flag overrides. */
function optionLines(options: Readonly<Record<string, unknown>>, { own, flags }: Subject): string {
  const lines = Object.entries(options).flatMap(([name, value]) => {
    const option = findOption(optionsWith(own), name)!;
    return value === option.default || flags.has(option.name) ? [] : `option ${name} "${value}";\n`;
  });
  return lines.join('');
}
