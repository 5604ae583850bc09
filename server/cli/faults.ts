import { type Command, Help } from 'commander';
import { listFaults } from '../../core/options/faults';
import { choiceOption } from '../../core/options/option';
import type { ListedFault } from '../../protocol/faults';
import { inColumns } from './columns';
import { installedFile } from './examples';
import { writeOutput } from './terminal';

const WIDTH = 80;
const LABEL_WIDTH = 14;

export function addFaultsCommand(program: Command): void {
  program
    .command('faults')
    .description('list the bugs of real collectors that --fault brings back')
    .argument('[name]', 'show this fault in full')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      `
Examples:
  tricolor faults
  tricolor faults islive-no-lock`,
    )
    .action((name: string | undefined, { json }: { json?: boolean }) => {
      const all = listFaults();
      const one = name === undefined ? undefined : find(all, name);
      if (json) writeOutput(`${JSON.stringify(one ?? all, null, 2)}\n`);
      else writeOutput(`${(one ? describe(one) : tabulate(all)).join('\n')}\n`);
    });
}

function find(faults: readonly ListedFault[], typed: string): ListedFault {
  const names = faults.map(({ name }) => name);
  return faults[names.indexOf(choiceOption('the fault', names, '').parse(typed))];
}

function tabulate(faults: readonly ListedFault[]): string[] {
  const rows = [
    ['FAULT', 'COLLECTOR', 'KIND', 'SOURCE'],
    ...faults.map(({ name, collector, kind, sourceTitle }) => [name, collector, kind, sourceTitle]),
  ];
  return [...inColumns(rows), '', '`tricolor faults NAME` explains one, and says how to run it.'];
}

function describe(fault: ListedFault): string[] {
  const { name, collector, kind } = fault;
  const example = installedFile(fault.example);
  const search = [
    'A race shows only under some schedules. To find one:',
    `  tricolor explore ${example} --fault ${name}`,
  ];
  return [
    `${name}: ${kind === 'race' ? 'a race' : 'a sequential fault'} in ${collector}`,
    '',
    ...labelled('Went wrong', fault.wentWrong),
    ...labelled('Safeguard', fault.safeguard),
    ...labelled('Breaks', `${fault.breaks}: ${fault.statement}`),
    ...labelled('Source', `${fault.sourceTitle}\n${fault.source}`),
    '',
    'Run its example with the safeguard, and without:',
    `  tricolor run ${example}`,
    `  tricolor run ${example} --fault ${name}`,
    ...(kind === 'race' ? search : []),
  ];
}

function labelled(label: string, text: string): string[] {
  const lines = new Help().boxWrap(text, WIDTH - LABEL_WIDTH).split('\n');
  return lines.map((line, index) => (index === 0 ? label : '').padEnd(LABEL_WIDTH) + line);
}
