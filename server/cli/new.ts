import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { DEBUG_TYPE } from '../../protocol/adapter';
import type { Scaffold } from '../../protocol/own';
import { FileError, reasonFor } from '../read-script';
import { writeOutput } from './terminal';

const TYPES = '.tricolor/types';

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2022',
    lib: ['ES2023', 'DOM'],
    module: 'preserve',
    moduleResolution: 'bundler',
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    types: [],
    paths: { tricolor: [`./${TYPES}/core/api.d.ts`] },
  },
};

const launch = (name: string, program: string): object => ({
  type: DEBUG_TYPE,
  request: 'launch',
  name,
  program,
  collector: '${workspaceFolder}/collector.ts',
});
const LAUNCH = {
  version: '0.2.0',
  configurations: [launch('try.gcs', '${workspaceFolder}/try.gcs'), launch('The script in view', '${file}')],
};

export function addNewCommand(program: Command): void {
  program
    .command('new')
    .description('make a folder with a collector of your own, a script and the types; it needs no npm install')
    .argument('<folder>', 'it must hold none of those files yet')
    .option('--starter', 'start from a collector that only allocates, and not from a working mark-compact')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      `
Examples:
  tricolor new my-collector
  tricolor new homework --starter`,
    )
    .action((folder: string, { starter, json }: { starter?: boolean; json?: boolean }) => {
      const made = scaffold(folder, starter ? 'starter.ts' : 'mark-compact.ts');
      const next = ['run try.gcs', 'check'].map((command) => `  tricolor ${command} --collector ./collector.ts\n`);
      const advice = `Made ${path.join(folder, 'collector.ts')}. Open its folder in VS Code and press F5, or run there:\n`;
      writeOutput(json ? `${JSON.stringify(made, null, 2)}\n` : advice + next.join(''));
    });
}

function scaffold(folder: string, template: string): Scaffold {
  const example = (name: string): string =>
    fs.readFileSync(path.join(__dirname, '../examples/collectors', name), 'utf8');
  const files = {
    'collector.ts': example(template),
    'try.gcs': example('try.gcs'),
    'tsconfig.json': `${JSON.stringify(TSCONFIG, null, 2)}\n`,
    '.vscode/launch.json': `${JSON.stringify(LAUNCH, null, 2)}\n`,
  };
  const taken = Object.keys(files).find((name) => fs.existsSync(path.join(folder, name)));
  if (taken !== undefined) throw new FileError(`${path.join(folder, taken)} exists already; name a new folder`);
  try {
    fs.mkdirSync(path.join(folder, '.vscode'), { recursive: true });
    fs.cpSync(path.join(__dirname, 'types'), path.join(folder, TYPES), { recursive: true });
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  } catch (error) {
    throw new FileError(`cannot make ${folder}: ${reasonFor(error)}`);
  }
  return { collector: path.resolve(folder, 'collector.ts'), script: path.resolve(folder, 'try.gcs') };
}
