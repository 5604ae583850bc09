import type { CollectorDefinition } from './collectors/collector';
import { Op } from './language/bytecode';
import { compile } from './language/compile';
import type { Diagnostic } from './language/diagnostic';
import type { Run } from './machine/machine';
import type { Settings } from './options/option';
import { resolveOptions } from './options/resolve';
import { readScriptOptions } from './options/script-options';
import { optionsWith } from './options/table';

export interface Prepared {
  /** Undefined if any diagnostic is an error. */
  readonly run: Run | undefined;
  /** In text order. */
  readonly diagnostics: readonly Diagnostic[];
  /** Remarks on the overrides, which have no place in the script. */
  readonly notices: readonly string[];
}

/** From a script's text and the user's settings to something that a machine can run. `own` is a user's collector. */
export function prepare(text: string, overrides: Settings = new Map(), own?: CollectorDefinition): Prepared {
  const { program, options, diagnostics: inCode } = compile(text);
  const script = readScriptOptions(options, optionsWith(own));
  const expectsOutOfMemory = program?.code.some(({ op }) => op === Op.ExpectOutOfMemory) ?? false;
  const {
    definition,
    settings,
    diagnostics: idle,
    notices,
  } = resolveOptions(script, overrides, expectsOutOfMemory, own);
  const diagnostics = [...script.diagnostics, ...idle, ...inCode].sort(
    (a, b) => a.span.line - b.span.line || a.span.column - b.span.column,
  );
  const runnable = program !== undefined && diagnostics.every(({ severity }) => severity !== 'error');
  return { run: runnable ? { program, definition, settings } : undefined, diagnostics, notices };
}
