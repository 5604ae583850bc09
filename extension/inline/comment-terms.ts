import { findMentions, type FoundTerm } from '../../protocol/find-terms';

const STRINGS_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
/** No term is longer than this, so no more of a comment is searched. */
const REACH = 100;

/** The term at an offset in a script's comment, unless the script has something of its own by that name. */
export function termInComment(script: string, offset: number): FoundTerm | undefined {
  for (const { 0: text, index } of script.matchAll(STRINGS_AND_COMMENTS)) {
    if (index > offset) break;
    if (offset >= index + text.length || text.startsWith('"')) continue;
    const from = Math.max(index, offset - REACH);
    const found = findMentions(script.slice(from, Math.min(index + text.length, offset + REACH)))
      .map(({ term, start, end }) => ({ term, start: from + start, end: from + end }))
      .find(({ start, end }) => start <= offset && offset < end);
    return found && !namesIn(script).includes(script.slice(found.start, found.end)) ? found : undefined;
  }
  return undefined;
}

function namesIn(script: string): string[] {
  return script.replace(STRINGS_AND_COMMENTS, ' ').match(/\w+/g) ?? [];
}
