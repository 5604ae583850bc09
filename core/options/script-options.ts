import type { OptionLine } from '../language/bytecode';
import type { Diagnostic, Span } from '../language/diagnostic';
import { HARNESS_HEAP, translateOption } from './harness';
import { foldName, type Option, OptionError, type Settings } from './option';
import { COLLECTOR, namesFile, OPTIONS, unknownOption } from './table';

export interface ScriptOptions {
  readonly settings: Settings;
  /** The line that each setting came from. */
  readonly places: ReadonlyMap<string, Span>;
  readonly diagnostics: Diagnostic[];
}

/** As in the Harness, the first line for a name wins. */
export function readScriptOptions(lines: readonly OptionLine[], options: readonly Option[] = OPTIONS): ScriptOptions {
  const settings = new Map<string, unknown>();
  const places = new Map<string, Span>();
  const diagnostics: Diagnostic[] = [];
  const seen = new Set<string>();

  for (const { name, value, span } of lines) {
    const sayIdle = (reason: string): number =>
      diagnostics.push({ severity: 'note', message: `option ${name} has no effect: ${reason}`, span });
    try {
      const meaning = translateOption(name, value, options);
      if (meaning === undefined) throw unknownOption(name, options);
      if (foldName(name) === COLLECTOR.name && namesFile(value))
        throw new OptionError(
          'a script cannot run code from a file: give its path with --collector, or in launch.json',
        );
      if ('idle' in meaning) {
        sayIdle(meaning.idle);
      } else if (meaning.name === HARNESS_HEAP && !seen.has(foldName(name))) {
        // Up to three options size the heap there; what fits the largest must fit here.
        settings.set(HARNESS_HEAP, Math.max(Number(meaning.value), Number(settings.get(HARNESS_HEAP) ?? 0)));
        places.set(HARNESS_HEAP, span);
      } else if (settings.has(meaning.name)) {
        sayIdle('an earlier line sets it');
      } else if ('name' in meaning) {
        settings.set(meaning.name, meaning.value);
        places.set(meaning.name, span);
      }
    } catch (error) {
      if (!(error instanceof OptionError)) throw error;
      diagnostics.push({ severity: 'error', message: error.message, span });
    }
    seen.add(foldName(name));
  }
  return { settings, places, diagnostics };
}
