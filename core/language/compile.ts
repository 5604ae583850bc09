import type { OptionLine, Program } from './bytecode';
import { check } from './checker/checker';
import { generate } from './compiler/compiler';
import type { Diagnostic } from './diagnostic';
import { Reporter } from './reporter';
import { parse } from './syntax/parser';

interface Compilation {
  /** Undefined exactly when one of the diagnostics is an error. */
  readonly program: Program | undefined;
  readonly options: readonly OptionLine[];
  readonly diagnostics: readonly Diagnostic[];
}

export function compile(text: string): Compilation {
  const reporter = new Reporter();
  const script = parse(text, reporter);
  // Checking what a syntax error left out would only report names that seem to be missing.
  const model = reporter.hasErrors ? undefined : check(script, reporter);
  const program = model && !reporter.hasErrors ? generate(model, script.options, reporter) : undefined;
  return {
    program: reporter.hasErrors ? undefined : program,
    options: script.options,
    diagnostics: reporter.inTextOrder(),
  };
}
