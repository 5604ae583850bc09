// `--collector ./mine.ts`. A bundle loads it for itself, so that `tricolor` is that bundle's own interface.
import path from 'node:path';
import type { OwnDefinition } from '../../core/machine/supervisor';
import { foldName, type OptionError, type Settings } from '../../core/options/option';
import { COLLECTOR, namesFile, readSettings } from '../../core/options/table';
import { prepare, type Prepared } from '../../core/prepare';
import { writeError } from '../cli/terminal';
import { OwnCode, type Purpose } from './own-code';
import { definitionIn } from './shape';
import { OwnSupervisor } from './supervisor';

/** The verifier's own calls must not crowd the user's out of a stack trace. */
const STACK_TRACE_LIMIT = 40;

/** Runs the user's code. Throws an OptionError. */
export function loadCollector(file: string, purpose: Purpose): OwnDefinition {
  Error.stackTraceLimit = STACK_TRACE_LIMIT;
  const code = new OwnCode(purpose);
  const definition = code.load(file, definitionIn);
  return {
    ...definition,
    source: { path: path.resolve(file), hash: code.sources.hash },
    objectModel: (settings) => code.beforeRun(undefined, () => definition.objectModel(settings)),
    heapFor: (bytes) => code.beforeRun(undefined, () => definition.heapFor(bytes)),
    create: (host) => definition.create(host),
    supervise: (machine) => new OwnSupervisor(code, definition, machine),
  };
}

const loaded = new Map<string, OwnDefinition | OptionError>();
let purposeNow: Purpose = { log: (line) => writeError(`${line}\n`) };

/** For each launch of the debugger, since the user may have changed the files. */
export function loadAfresh(purpose: Purpose): void {
  loaded.clear();
  purposeNow = purpose;
}

/** Loads each file once. Undefined unless `collector` names a file. */
export function ownCollector(collector: unknown): OwnDefinition | undefined {
  if (!namesFile(collector)) return undefined;
  const file = collector.trim();
  try {
    if (!loaded.has(file)) loaded.set(file, loadCollector(file, purposeNow));
  } catch (error) {
    loaded.set(file, error as OptionError);
  }
  const result = loaded.get(file);
  if (result instanceof Error) throw result;
  return result;
}

/** What flags or launch attributes, in any spelling, give as the collector. */
function collectorIn(given: Readonly<Record<string, unknown>>): unknown {
  return Object.entries(given).findLast(([name]) => foldName(name) === COLLECTOR.name)?.[1];
}

/** As `readSettings`, for what the user has typed: it may name a collector of their own, and that one's options. */
export function readFlags(flags: Readonly<Record<string, unknown>>): Settings {
  return readSettings(flags, ownCollector(collectorIn(flags)));
}

/** As `prepare`, for settings from `readFlags`. Never give it settings from a stored file. */
export function prepareRun(text: string, overrides: Settings): Prepared {
  return prepare(text, overrides, ownCollector(overrides.get(COLLECTOR.name)));
}
