import fs from 'node:fs';
import tty from 'node:tty';
import type { Command } from 'commander';
import { decodeText, listLayouts } from '../../core/decode/decode';
import type { Decoded } from '../../protocol/decode';
import { inColumns } from './columns';
import { writeOutput } from './terminal';

interface Flags {
  readonly as?: string;
  readonly list?: boolean;
  readonly json?: boolean;
}

export function addDecodeCommand(program: Command): void {
  program
    .command('decode')
    .description("show a real VM's header words, bit field by bit field")
    .argument(
      '[words...]',
      '64-bit words in hex; without any, standard input is read, as gdb, lldb or hs_err print them',
    )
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
}

function decode(words: readonly string[], flags: Flags): void {
  const show = <Result>(result: Result, format: (result: Result) => string[]): void =>
    writeOutput(`${flags.json ? JSON.stringify(result, null, 2) : format(result).join('\n')}\n`);
  if (flags.list)
    return show(listLayouts(), (layouts) => inColumns(layouts.map(({ name, description }) => [name, description])));
  const readText = (): string => (words.length > 0 || tty.isatty(0) ? words.join('\n') : fs.readFileSync(0, 'utf8'));
  show(decodeText(flags.as, readText), formatWords);
}

function formatWords({ words }: Decoded): string[] {
  return words.flatMap(({ label, hex, fields }) => {
    const nameWidth = Math.max(...fields.map(({ name }) => name.length));
    const rows = fields.map(({ name, low, width, meaning }) => {
      const bits = width === 1 ? `bit  ${low}` : `bits ${low}-${low + width - 1}`;
      return `  ${bits.padEnd(12)}${name.padEnd(nameWidth + 2)}${meaning}`;
    });
    return [`${label === undefined ? '' : `${label}: `}0x${hex}`, ...rows];
  });
}
