// Finds the glossary's terms in a sentence.
import { GLOSSARY, type Term } from './glossary';

export interface FoundTerm {
  readonly term: Term;
  readonly start: number;
  readonly end: number;
}

/** The ways in which a sentence quotes the user's script. A type called `Atom` is no term. */
const USERS_WORDS = new RegExp(
  [
    /#\d+ \w+/, // #4 Node
    /\b\w+ in \w+\(\)/, // list in main()
    /\bglobal \w+|^\w+ has been set to/,
    /\b\w+\(\)/,
    /(?:\b\w+)?\.\w+/, // list.next, and files
    /`[^`]*`|"[^"]*"|\B'\w+'\B/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Beside a hyphen a word is part of another, such as the name of a phase or an option. */
const PATTERNS = GLOSSARY.map((term) => ({
  term,
  pattern: new RegExp(`(?<![\\w-])(?:${term.spellings})(?![\\w-])`, 'g'),
}));

/** In order. Of two that overlap, the one that starts first or else the longer wins. */
export function findMentions(text: string): FoundTerm[] {
  const prose = text
    .replace(USERS_WORDS, (words) => '_'.repeat(words.length))
    .replace(/\b[A-Z](?=[a-z]+\b)/g, (capital) => capital.toLowerCase());
  const mentions = PATTERNS.flatMap(({ term, pattern }) =>
    [...prose.matchAll(pattern)].map(({ 0: words, index }) => ({ term, start: index, end: index + words.length })),
  ).sort((a, b) => a.start - b.start || b.end - a.end);

  const apart: FoundTerm[] = [];
  for (const mention of mentions) if (mention.start >= (apart.at(-1)?.end ?? 0)) apart.push(mention);
  return apart;
}

/** The first mention of each term. */
export function findTerms(text: string, { withBasics = false } = {}): FoundTerm[] {
  const found = new Map<Term, FoundTerm>();
  for (const mention of findMentions(text)) {
    if (!found.has(mention.term) && (withBasics || !mention.term.isBasic)) found.set(mention.term, mention);
  }
  return [...found.values()];
}
