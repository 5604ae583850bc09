import { isDeepStrictEqual } from 'node:util';
import { Op } from '../../core/language/bytecode';
import { prepare } from '../../core/prepare';
import { COLLECTOR_NAMES, roomFor, run } from '../run';

const LAYOUTS = {
  semispace: ['low', 'high', 'middle', 'side'].map((gcByte) => ({ gcByte })),
  shenandoah: [false, true].map((compactHeaders) => ({ compactHeaders })),
  immix: ['auto', 'always'].map((defrag) => ({ defrag })),
  gencopy: ['object', 'field', 'card'].map((barrier) => ({ barrier })),
};

/** Every collector and header layout, with and without poison, with one worker and with four. */
export const CONFIGURATIONS = COLLECTOR_NAMES.flatMap((collector) =>
  (LAYOUTS[collector] ?? [{}]).flatMap((layout) =>
    [false, true].flatMap((poison) => [1, 4].map((gcThreads) => ({ collector, ...layout, poison, gcThreads }))),
  ),
);

/** With these a script asks about its collector, and so may rightly print something else on another. */
const REVEALING = /^(isLive|liveCount|destructorCount|hasMoved|pin|gcEden|gcConcurrent|addressOf|raw)/;
const FORCED_COLLECTIONS = 12;

/**
 * Runs the script once as it is, and gives a function that runs it in a configuration, under the verifier and with
 * forced collections, and says how that differed. Undefined for a script that is rejected before it runs.
 */
export function comparerFor(text: string) {
  const prepared = prepare(text).run;
  if (prepared === undefined) return undefined;
  const { code } = prepared.program;
  // Scripts that fill the heap would take minutes to verify at the default size.
  const heap = prepared.settings.has('heap') ? {} : { heap: '8M' };
  const normalize = (output: string[]) => {
    if (code.some(({ builtin = '' }) => REVEALING.test(builtin))) return output.length;
    const lines = output.map((line) => line.replace(/0x[\dA-F]{8}/g, 'ADDRESS'));
    return code.some(({ op }) => op === Op.Spawn) ? lines.sort() : lines;
  };

  const plain = run(text, heap);
  // A script that skips a barrier on purpose is caught only by poison.
  const needs = plain.machine.raw && plain.machine.memory.poisons ? { poison: true } : {};
  const gcEvery = Math.ceil(plain.machine.counts.allocations / FORCED_COLLECTIONS);
  return (configuration: { collector: string }): string | undefined => {
    const { status, output, failure } = run(text, {
      ...heap,
      ...roomFor(text, configuration.collector),
      ...configuration,
      ...needs,
      verify: true,
      gcEvery,
    });
    if (status !== plain.status) return `status ${status}, not ${plain.status}: ${failure?.message}`;
    return isDeepStrictEqual(normalize(output), normalize(plain.output))
      ? undefined
      : `printed ${JSON.stringify(output)}`;
  };
}
