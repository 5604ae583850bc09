// The options of the MMTk Harness and of MMTk, which its scripts may set.
import { GC_EVERY, GC_THREADS } from './common';
import { findOption, foldName, type Option, parseSize } from './option';

/** The setting that holds a heap size in the Harness's terms, until the collector is known and it can be scaled. */
export const HARNESS_HEAP = 'harness-heap';

/** What a Harness option means here: a setting, nothing because it asks for what we do anyway, or why it is idle. */
type Translation = { name: string; value: unknown } | { idle: string } | Record<string, never>;

const IDLE_OPTIONS: [reason: string, names: string][] = [
  ['the heap is scaled from baseHeap', 'baseHeap64'],
  ['words are always 64 bits', 'bits'],
  ['the heap has one fixed limit', 'variableSizeHeap heapLayout'],
  [
    'the scheduler is always deterministic; see seed, grain and quantum',
    'scheduler schedulerPolicy yieldInterval randomPolicySeed randomPolicyLength randomPolicyMin randomPolicyMax',
  ],
  ['a run has no wall clock', 'timeout lockTimeout'],
  [
    'there is no collector log; use breakpoints on GC events',
    `verbose verboseTiming verboseFragmentationStats trace watchAddress watchObject watchVar dumpPcode policyStats
     printPhaseStats xmlStats echoOptions harnessAll perfEvents gcspyPort gcspyWait gcspyTileSize debugAddress`,
  ],
  ['use verify', 'sanityCheck sanityUsesReadBarrier'],
  ['use gc-every', 'stressFactor'],
  [
    "it tunes MMTk's own collectors",
    `fixedNursery boundedNursery nurserySize nurseryZeroing pretenureThresholdFraction metaDataLimit eagerCompleteSweep
     eagerMmapSpaces fragmentationStats markSweepMarkBits noFinalizer noReferenceTypes protectOnRelease useReturnBarrier
     useShortStackScans concurrentTrigger cycleFilterThreshold cycleMetaDataLimit cycleTriggerThreshold gcTimeCap
     defragFreeHeadroom defragFreeHeadroomFraction defragHeadroom defragHeadroomFraction defragLineReuseRatio
     defragSimpleSpillThreshold defragStress lineReuseRatio`,
  ],
];

const IDLE = new Map(
  IDLE_OPTIONS.flatMap(([reason, names]) => names.split(/\s+/).map((name) => [foldName(name), reason])),
);

const PLANS = new Map([
  ['ms', 'marksweep'],
  ['marksweep', 'marksweep'],
  ['poisoned', 'poisoned'],
  ['ss', 'semispace'],
  ['semispace', 'semispace'],
  ['immix', 'immix'],
  ['gencopy', 'gencopy'],
]);

/** Reads a script's setting of one of `ours` or of a Harness option; undefined if neither. Throws an OptionError. */
export function translateOption(name: string, value: string, ours: readonly Option[]): Translation | undefined {
  const harness = translateHarnessOption(name, value);
  const option = findOption(ours, name);
  if (harness !== undefined || option === undefined) return harness;
  return { name: option.name, value: option.parse(value === '' && option.type === 'boolean' ? 'true' : value) };
}

/** Such a name always means the Harness's option, whatever the collector. */
export function isHarnessOption(name: string): boolean {
  return translateHarnessOption(name, '1') !== undefined;
}

function translateHarnessOption(name: string, value: string): Translation | undefined {
  const word = value.trim().toLowerCase();
  switch (foldName(name)) {
    case 'baseheap':
    case 'initheap':
    case 'maxheap':
      return { name: HARNESS_HEAP, value: parseSize(name, value) };
    case 'threads':
      return { name: GC_THREADS.name, value: GC_THREADS.parse(value) };
    case 'plan':
      return PLANS.has(word) ? { name: 'collector', value: PLANS.get(word) } : { idle: 'choose one with collector' };
    case 'fullheapsystemgc':
      return word === 'true' ? {} : { idle: 'gc() is always a full collection; gcEden() is not' };
    case 'gcevery':
      if (word === 'alloc' || word === 'none') return { name: GC_EVERY.name, value: Number(word === 'alloc') };
      if (word === 'safepoint' || word === 'writebarrier')
        return { idle: 'collections are forced at allocations only' };
      return undefined;
  }
  const idle = IDLE.get(foldName(name));
  return idle === undefined ? undefined : { idle };
}
