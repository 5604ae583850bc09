import { type Command, Option as Flag } from 'commander';
import { formatBytes } from '../../core/heap/address';
import { type Option, OptionError } from '../../core/options/option';
import { optionsWith } from '../../core/options/table';
import { ownCollector } from '../own/load';

/** A flag for each option of a run. `readFlags` reads what they give. */
export function addRunFlags(command: Command): Command {
  for (const option of runOptions(command)) {
    if (!command.options.some(({ long }) => long === `--${option.name}`)) addFlag(command, option);
  }
  return command;
}

/** A user's collector brings flags of its own, so it is loaded before the command line is parsed. */
function runOptions(command: Command): readonly Option[] {
  const words = process.argv.slice(2).flatMap((word) => /^(--collector)=(.*)/is.exec(word)?.slice(1) ?? word);
  const flag = words.findLastIndex((word) => word.toLowerCase() === '--collector');
  try {
    return optionsWith(flag > 0 && words[0] === command.name() ? ownCollector(words[flag + 1]) : undefined);
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    // The command meets the same error, which says more than that a flag is unknown.
    command.allowUnknownOption().allowExcessArguments();
    return optionsWith(undefined);
  }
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
