import { type Command, Option as Flag } from 'commander';
import { formatBytes } from '../../core/heap/address';
import type { Option } from '../../core/options/option';
import { OPTIONS } from '../../core/options/table';

/** A flag for each option of a run. `readSettings` reads what they give. */
export function addRunFlags(command: Command): Command {
  for (const option of OPTIONS) addFlag(command, option);
  return command;
}

function addFlag(command: Command, { name, type, choices, description, default: fallback }: Option): void {
  if (type === 'boolean') {
    command.option(`--${name}`, `${description}${fallback ? ' (default)' : ''}`);
    command.addOption(new Flag(`--no-${name}`, `The opposite of --${name}.`).hideHelp(!fallback));
    return;
  }
  const shown = type === 'size' ? formatBytes(Number(fallback)).replace(/ (\w)B$/, '$1') : fallback;
  const placeholder = { choice: 'name', size: 'size', integer: 'n' }[type];
  const listed = choices ? ` One of ${choices.join(', ')}.` : '';
  command.option(`--${name} <${placeholder}>`, `${description}${listed} (default: ${shown})`);
}
