import { Command, CommanderError } from 'commander';
import { foldName, OptionError } from '../../core/options/option';
import { version } from '../../package.json';
import { readFlags } from '../own/load';
import { FileError } from '../read-script';
import { addCheckCommand } from './check';
import { addCompareCommand } from './compare';
import { decode } from './decode';
import { addDumpCommand } from './dump';
import { locatingExamples } from './examples';
import { addExploreCommand } from './explore';
import { addFaultsCommand } from './faults';
import { addFigureCommand } from './figure';
import { addRunFlags } from './flags';
import { addNewCommand } from './new';
import { runScript } from './run';
import { BAD_INPUT, writeError, writeOutput } from './terminal';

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

const run: Command = program
  .command('run')
  .description('run a script; standard output holds its prints and nothing else')
  .argument('[file]', 'a .gcs or .script file; it can be left out with --schedule')
  .option('--schedule <file>', 'replay a schedule that `tricolor explore` saved')
  .addHelpText(
    'after',
    locatingExamples(`
Examples:
  tricolor run examples/01-first-collection.gcs
  tricolor run list.gcs --collector marksweep --heap 1M
  tricolor run list.gcs --verify --gc-every 10 --grain atomic --seed 7
  tricolor run list.gcs --collector ./mine.ts --verify

Exit status: 0 fine, 1 the script failed, 2 bad usage or input, 3 a heap invariant broke or your collector failed.`),
  )
  .action((file: string | undefined, { json = false, schedule, ...flags }: Record<string, unknown>) => {
    if (file === undefined && schedule === undefined) run.error("error: missing required argument 'file'");
    // Its output is written by now, and V8 would first finish collecting its own heap.
    process.exit(runScript(file, schedule as string | undefined, readFlags(flags), json === true));
  });
addRunFlags(run).option('--json', 'print one JSON object, with the output and the outcome, when the run is over');
const runFlags = run.options.filter(({ negate }) => !negate).map(({ long }) => long);
run.showHelpAfterError(`The options are ${runFlags.join(', ')}.`);

addExploreCommand(program);
addCompareCommand(program);
addNewCommand(program);
addCheckCommand(program);
addFaultsCommand(program);
addFigureCommand(program);
addDumpCommand(program);

program
  .command('decode')
  .description("show a real VM's header words, bit field by bit field")
  .argument('[words...]', '64-bit words in hex; without any, standard input is read, as gdb, lldb or hs_err print them')
  .option('--as <layout>', 'what kind of word they are')
  .option('--list', 'list the layouts')
  .option('--json', 'print JSON')
  .addHelpText(
    'after',
    `
Examples:
  tricolor decode --list
  tricolor decode --as jsc-cell 0x0100170000004c21
  gdb -batch -ex 'x/gx $rdi' java core | tricolor decode --as hotspot-mark`,
  )
  .action(decode);

program
  .command('dap')
  .description('serve the Debug Adapter Protocol on standard input and output')
  .option('--json', 'accepted for uniformity: the protocol is JSON already')
  .addHelpText(
    'after',
    `
Examples:
  tricolor dap

An editor starts it. A launch needs only "program", and takes any option of a run in camel case.`,
  )
  .action(() => {
    // A bundle of its own, so that `run` does not pay for loading it.
    module.require('./adapter.js');
  });

program
  .command('lsp')
  .description('serve the Language Server Protocol on standard input and output')
  .option('--stdio', 'accepted because editors pass it: there is no other transport')
  .option('--clientProcessId <pid>', 'end when this process does')
  .option('--json', 'accepted for uniformity: the protocol is JSON already')
  .addHelpText(
    'after',
    `
Examples:
  tricolor lsp

An editor starts it, for .gcs and .script files. It takes no settings.`,
  )
  .action(() => {
    process.argv.push('--stdio');
    // The library would throw as it tried to tell the client that the client has gone.
    process.stdout.on('error', () => process.exit());
    module.require('./language-server.js');
  });

/** `--gcThreads` and `--GC-Threads` are `--gc-threads`. */
function respell(argument: string): string {
  const flags = program.commands.flatMap(({ options }) => options.map(({ long }) => long!));
  return argument.replace(/^--[\w-]+/, (typed) => flags.find((flag) => foldName(flag) === foldName(typed)) ?? typed);
}

program.parseAsync(process.argv.slice(2).map(respell), { from: 'user' }).catch((error: unknown) => {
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
