// A cell's liveness as Markdown, for a hover.
import { STATE_LOOKS } from '../../protocol/cell-states';
import { findTerms } from '../../protocol/find-terms';
import type { Term } from '../../protocol/glossary';
import type { CellVerdict, Liveness, PathLink } from '../../protocol/heap';

const WHY_LIVE = 'tricolor.whyLive';
const STORY = 'tricolor.showStory';
const REVEAL = 'tricolor.reveal';

/** The only commands that an explanation's links may run. */
export const EXPLANATION_COMMANDS = [WHY_LIVE, STORY, REVEAL];

export function explanation(variable: string, liveness: CellVerdict & Partial<Liveness>): string {
  const { cell, block, verdict, difference, allocatedAt } = liveness;
  const subject = `${variable} is ${cell.object ?? 'a cell'} at ${cell.address}`;
  const tests = verdict.tests.map(
    ({ question, answer, values }, index) =>
      `${index + 1}. ${plain(question)} **${answer ? 'yes' : 'no'}**${values && ` (${plain(values)})`}`,
  );
  const links = [
    link('Show in Liveness', WHY_LIVE, { selection: { block, cell: cell.id } }),
    cell.object && link('Life Story', STORY, { selection: { block, cell: cell.id } }),
    allocatedAt && link(`Allocated at line ${allocatedAt.line}`, REVEAL, allocatedAt),
  ];
  return [
    `${STATE_LOOKS[cell.state].glyph} **${plain(verdict.brief)}** · ${plain(subject)}`,
    plain(verdict.reason),
    reachabilityText(liveness),
    difference && `**${plain(difference.title)}:** ${plain(difference.text)}`,
    tests.join('\n'),
    ...verdict.caveats.map((caveat) => `*${plain(caveat)}*`),
    links.filter(Boolean).join(' · '),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The terms that the explanation uses, a line for each. A hover cannot have hovers of its own. */
export function termsOf({ verdict, difference }: CellVerdict & Partial<Liveness>): string {
  const tests = verdict.tests.flatMap(({ question, values }) => [question, values]);
  const prose = [verdict.brief, verdict.reason, ...tests, ...verdict.caveats, difference?.title, difference?.text];
  return findTerms(prose.join('\n'))
    .map(({ term }) => definitionOf(term))
    .join('  \n');
}

export function definitionOf({ name, definition }: Term): string {
  return `**${plain(name)}**: ${plain(definition)}`;
}

/** `object` is such as `#42 Node`. Its cell may hold another by now. */
export function obituary(variable: string, object: string): string {
  const story = link('When did it die?', STORY, { object });
  return `${plain(`${variable} is tracking ${object}, which has been freed.`)}\n\n${story}`;
}

function reachabilityText({ reachable, path = [] }: Partial<Liveness>): string {
  if (reachable === undefined) return 'Whether it is reachable takes a trace of this large heap: show it in Liveness.';
  return reachable ? `**Reachable:** ${plain(pathText(path))}` : '**Unreachable** from every root.';
}

function pathText(path: readonly PathLink[]): string {
  return path.map(({ via, object, skipped }) => `${skipped ? `(${skipped} more) ` : ''}${via} → ${object}`).join(', ');
}

/** Markdown lets any ASCII punctuation be escaped, so escaping all of it leaves nothing to interpret. */
function plain(text: string): string {
  return text
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, '\\$&')
    .replace(/\s+/g, ' ');
}

function link(text: string, command: string, argument: object): string {
  const query = encodeURIComponent(JSON.stringify([argument]))
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${text}](command:${command}?${query})`;
}
