import { Command, CommanderError } from 'commander';
import { foldName, OptionError } from '../../core/options/option';
import { version } from '../../package.json';
import { FileError } from '../read-script';
import { locatingExamples } from './examples';
import { BAD_INPUT, writeError, writeOutput } from './terminal';

/** Reads the command line, and does what it says. */
export function startProgram(commands: readonly ((program: Command) => void)[]): void {
  const program = new Command('tricolor')
    .description('Runs real garbage collectors on a byte-exact simulated heap.')
    .version(version)
    .configureOutput({ writeOut: writeOutput, writeErr: writeError })
    .addHelpText(
      'after',
      locatingExamples(`
Examples:
  tricolor run examples/01-first-collection.gcs
  tricolor help compare

More scripts are in examples/`),
    )
    .exitOverride();
  for (const addTo of commands) addTo(program);

  const words = process.argv.slice(2).map((word) => respell(word, program));
  program.parseAsync(words, { from: 'user' }).catch((error: unknown) => {
    const isSystemError = error instanceof Error && 'syscall' in error;
    const isBadInput = error instanceof OptionError || error instanceof FileError || isSystemError;
    if (!isBadInput && !(error instanceof CommanderError)) throw error;
    if (isBadInput) writeError(`error: ${error.message}\n`);
    if (isBadInput || error.exitCode !== 0) {
      if (process.argv.includes('--json'))
        writeOutput(`${JSON.stringify({ status: BAD_INPUT, error: error.message })}\n`);
      process.exitCode = BAD_INPUT;
    }
  });
}

/** `--gcThreads` and `--GC-Threads` are `--gc-threads`. */
function respell(argument: string, program: Command): string {
  const flags = program.commands.flatMap(({ options }) => options.map(({ long }) => long!));
  return argument.replace(/^--[\w-]+/, (typed) => flags.find((flag) => foldName(flag) === foldName(typed)) ?? typed);
}
