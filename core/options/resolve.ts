import type { CollectorDefinition } from '../collectors/collector';
import { COLLECTORS } from '../collectors/registry';
import { alignUp, KB } from '../heap/address';
import type { Diagnostic } from '../language/diagnostic';
import { HEAP, MAX_HEAP_BYTES } from './common';
import { HARNESS_HEAP } from './harness';
import { type Settings, valueOf } from './option';
import type { ScriptOptions } from './script-options';
import { COLLECTOR, MACHINE_OPTIONS, OPTIONS } from './table';

/** A reference slot takes 4 bytes in the Harness and 8 here; nothing else is larger here. */
const WORD_SCALE = 2;

export interface ResolvedOptions {
  readonly definition: CollectorDefinition;
  readonly settings: Settings;
  /** Options that have no effect: on the script's own lines, and among the overrides. */
  readonly diagnostics: Diagnostic[];
  readonly notices: string[];
}

/** Flags and launch attributes, the `overrides`, win over the script. */
export function resolveOptions(script: ScriptOptions, overrides: Settings): ResolvedOptions {
  const settings = new Map([...script.settings, ...overrides]);
  const definition = COLLECTORS.find(({ name }) => name === valueOf(COLLECTOR, settings))!;

  const harnessHeap = settings.get(HARNESS_HEAP) as number | undefined;
  if (harnessHeap !== undefined && !settings.has(HEAP.name)) {
    const scaled = alignUp(definition.heapFor(WORD_SCALE * harnessHeap), 64 * KB);
    settings.set(HEAP.name, Math.min(scaled, MAX_HEAP_BYTES));
  }

  const diagnostics: Diagnostic[] = [];
  const notices: string[] = [];
  for (const option of OPTIONS) {
    if (!settings.has(option.name) || MACHINE_OPTIONS.includes(option) || definition.options.includes(option)) continue;
    const message = `option ${option.name} has no effect on ${definition.name}`;
    if (overrides.has(option.name)) notices.push(message);
    else diagnostics.push({ severity: 'note', message, span: script.places.get(option.name)! });
  }
  return { definition, settings, diagnostics, notices };
}
