import type { CollectorDefinition } from '../collectors/collector';
import { COLLECTORS } from '../collectors/registry';
import { alignUp, formatBytes, KB } from '../heap/address';
import type { Diagnostic } from '../language/diagnostic';
import { HANG_LIMIT, HEAP, MAX_HEAP_BYTES } from './common';
import { collectorsWith, offersFault } from './faults';
import { HARNESS_HEAP } from './harness';
import { type Option, OptionError, type Settings, valueOf } from './option';
import type { ScriptOptions } from './script-options';
import { COLLECTOR, FAULT, MACHINE_OPTIONS, optionsWith } from './table';

/** A reference slot takes 4 bytes in the Harness and 8 here; nothing else is larger here. */
const WORD_SCALE = 2;
const HARNESS_DEFAULT_HEAP = 1536 * KB;

interface ResolvedOptions {
  readonly definition: CollectorDefinition;
  readonly settings: Settings;
  /** Options that have no effect: on the script's own lines, and among the overrides. */
  readonly diagnostics: Diagnostic[];
  readonly notices: string[];
}

/** Flags and launch attributes, the `overrides`, win over the script. Throws an OptionError if they cannot apply. */
export function resolveOptions(
  script: ScriptOptions,
  overrides: Settings,
  expectsOutOfMemory: boolean,
  own?: CollectorDefinition,
): ResolvedOptions {
  const settings = new Map([...script.settings, ...overrides]);
  const fault = valueOf(FAULT, settings);
  const withFault = own ? [] : collectorsWith(fault).map(({ name }) => name);
  if (withFault.length > 0 && !settings.has(COLLECTOR.name)) settings.set(COLLECTOR.name, withFault[0]);
  const definition = own ?? COLLECTORS.find(({ name }) => name === valueOf(COLLECTOR, settings));
  if (definition === undefined)
    throw new OptionError(
      `the collector ${valueOf(COLLECTOR, settings)} is code, which runs only if --collector names it`,
    );

  // A script that means to fill the heap was written for the Harness's default, and might not fill ours.
  const harnessHeap =
    (settings.get(HARNESS_HEAP) as number | undefined) ?? (expectsOutOfMemory ? HARNESS_DEFAULT_HEAP : undefined);
  if (harnessHeap !== undefined && !settings.has(HEAP.name)) {
    const scaled = alignUp(definition.heapFor(WORD_SCALE * harnessHeap), 64 * KB);
    settings.set(HEAP.name, Math.min(scaled, MAX_HEAP_BYTES));
  }

  const diagnostics: Diagnostic[] = [];
  const notices: string[] = [];
  const remark = ({ name }: Option, message: string): void => {
    if (overrides.has(name)) notices.push(message);
    else diagnostics.push({ severity: 'note', message, span: script.places.get(name)! });
  };
  if (withFault.length > 0 && !offersFault(definition, fault)) {
    const message = `${definition.name} does not have the fault ${fault}, which needs the collector ${withFault.join(' or ')}`;
    if (overrides.has(FAULT.name)) throw new OptionError(message);
    diagnostics.push({ severity: 'error', message, span: script.places.get(FAULT.name)! });
  }
  const { minimumHeap = 0 } = definition;
  if (valueOf(HEAP, settings) < minimumHeap) {
    settings.set(HEAP.name, minimumHeap);
    remark(
      HEAP,
      `the heap is raised to ${formatBytes(minimumHeap)}, the least in which ${definition.name} can hold one size of object`,
    );
  }
  const applying = [...MACHINE_OPTIONS, ...definition.options, ...(own ? [HANG_LIMIT] : [])];
  for (const option of optionsWith(own)) {
    if (settings.has(option.name) && !applying.some(({ name }) => name === option.name))
      remark(option, `option ${option.name} has no effect on ${definition.name}`);
  }
  return { definition, settings, diagnostics, notices };
}
