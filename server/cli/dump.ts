import type { Command } from 'commander';
import { integerOption, OptionError, parseSize } from '../../core/options/option';
import { MAX_PAGE } from '../../protocol/dump';
import type { GrowthLimit } from '../dump/report/growth-limits';
import type * as Report from '../dump/report/main';

const TOP = integerOption('top', { default: 10, min: 0, max: 1000 * MAX_PAGE }, 'how many rows each list has');

interface Flags {
  readonly top: string;
  readonly why?: string;
  readonly cut?: string;
  readonly find?: string;
  readonly maxGrowth?: string[];
  readonly json?: boolean;
}

export function addDumpCommand(program: Command): void {
  program
    .command('dump')
    .description("show what fills a real program's heap dump and why, or what grew between several")
    .argument('<files...>', 'V8, JavaScriptCore or HPROF dumps, plain or gzipped, oldest first')
    .option('--top <n>', TOP.description, `${TOP.default}`)
    .option('--why <class-or-id>', "what keeps a class's instances, or the object with this id, alive", once('why'))
    .option(
      '--cut <class-or-id>',
      'the fewest references to clear to free them, and the bytes that it frees',
      once('cut'),
    )
    .option('--find <text>', 'the largest objects with this in their class, name or text', once('find'))
    .option(
      '--max-growth <limit>',
      'fail if the heap grew by more than a size (2M), or a class by more than a count (Session=0); it can be repeated',
      (limit: string, earlier: string[] = []) => [...earlier, limit],
    )
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      `
Examples:
  tricolor dump app.heapsnapshot
  tricolor dump app.heapsnapshot --why Session --cut Session
  tricolor dump app.hprof --why 0x7ff01230
  tricolor dump before.heapsnapshot after.heapsnapshot --max-growth 2M --max-growth Session=0

With several files, --why, --cut and --find are about the last.
Exit status: 0 fine, 1 a limit on growth was passed, 2 bad usage or input.`,
    )
    .action(reportOnDumps);
}

/** A question that is asked twice would otherwise lose its first subject without a word. */
function once(flag: string): (subject: string, earlier: string | undefined) => string {
  return (subject, earlier) => {
    if (earlier === undefined) return subject;
    throw new OptionError(
      `--${flag} takes one subject, but was given "${earlier}" and "${subject}"; ask in two commands`,
    );
  };
}

function parseLimit(text: string): GrowthLimit {
  if (!text.includes('=')) return { most: parseSize('max-growth', text) };
  const [, className, count] = /^\s*(\S.*?)\s*=\s*(\d+)\s*$/s.exec(text) ?? [];
  if (count === undefined) throw new OptionError(`max-growth for a class is a count, such as Session=0, not "${text}"`);
  return { className, most: Number(count) };
}

async function reportOnDumps(
  paths: string[],
  { top, maxGrowth = [], json = false, ...questions }: Flags,
): Promise<void> {
  const order = { paths, top: TOP.parse(top), limits: maxGrowth.map(parseLimit), json, ...questions };
  if (maxGrowth.length > 0 && paths.length < 2) throw new OptionError('max-growth needs two dumps or more');
  // A bundle of its own, so that `run` does not pay for loading it.
  const { writeReport }: typeof Report = module.require('./dump-report.js');
  const outcome = await writeReport(order);
  if ('refusal' in outcome) throw new OptionError(outcome.refusal);
  process.exitCode = outcome.status;
}
