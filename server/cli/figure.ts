import type { Command } from 'commander';
import { choiceOption, integerOption, OptionError } from '../../core/options/option';
import { FIGURE_KINDS, MAX_FIGURES } from '../../protocol/graph';
import type * as Figures from '../figure/main';
import { readFlags } from '../own/load';
import { readScript } from '../read-script';
import { locatingExamples } from './examples';
import { addRunFlags } from './flags';

const OF = choiceOption('of', [...FIGURE_KINDS], 'what to draw: the object graph, or the block map');
const LIMIT = integerOption('limit', { default: 100, min: 1, max: MAX_FIGURES }, 'end the run after this many figures');
const AROUND = integerOption(
  'around',
  { default: 0, min: 1, max: 2 ** 31 - 1 },
  "on a large heap, keep this object in view instead of each event's own",
);

interface Flags extends Record<string, unknown> {
  readonly at: string[];
  readonly of: string;
  readonly out: string;
  readonly limit: string;
  readonly around?: string;
  readonly json?: boolean;
}

export function addFigureCommand(program: Command): void {
  const figure = program
    .command('figure')
    .description('draw the object graph or the block map as SVG, one file for each GC event')
    .argument('<file>', 'a .gcs or .script file')
    .requiredOption(
      '--at <events>',
      'the events to draw, such as mark, or mark,free, or "mark if cycle == 2"; it can be repeated',
      (events: string, earlier: string[] = []) => [...earlier, events],
    )
    .option('--of <graph|map>', OF.description, OF.default)
    .option('--out <folder>', 'where to write the files; it is made if need be', 'figures')
    .option('--limit <n>', `${LIMIT.description}, at most ${MAX_FIGURES}`, `${LIMIT.default}`)
    .option('--around <#id>', AROUND.description)
    .addHelpText(
      'after',
      locatingExamples(`
Examples:
  tricolor figure examples/19-a-heap-of-64-words.gcs --at phase,mark
  tricolor figure list.gcs --collector semispace --of map --at "forward if cycle == 1" --out slides`),
    )
    .action(drawFigures);
  addRunFlags(figure).option('--json', 'print one JSON object, with each file and its event');
}

function drawFigures(path: string, { at, of, out, limit, around, json = false, ...flags }: Flags): void {
  const order = {
    path,
    overrides: readFlags(flags),
    at,
    kind: OF.parse(of),
    folder: out,
    limit: LIMIT.parse(limit),
    around: around === undefined ? undefined : AROUND.parse(around.replace(/^#/, '')),
    text: readScript(path),
    json,
  };
  // A bundle of its own, so that `run` does not pay for loading it.
  const { writeFigures }: typeof Figures = module.require('./figure.js');
  const outcome = writeFigures(order);
  if ('refusal' in outcome) throw new OptionError(outcome.refusal);
  process.exitCode = outcome.status;
}
