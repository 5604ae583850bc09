import type { Command } from 'commander';

/** Each server is a bundle of its own. */
export function addServerCommands(program: Command): void {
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
}
