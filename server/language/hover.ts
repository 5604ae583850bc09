import type { Hover, MarkupKind } from 'vscode-languageserver';
import type { Declared } from '../../core/language/outline/declarations';
import type { Mention, Outline } from '../../core/language/outline/outline';
import { Text, type Token } from '../../core/language/syntax/tokens';
import { HARNESS_HEAP, translateOption } from '../../core/options/harness';
import { findOption, OptionError } from '../../core/options/option';
import { OPTIONS } from '../../core/options/table';
import { findTerms } from '../../protocol/find-terms';
import { BUILTIN_FUNCTIONS, BUILTIN_TYPES, KEYWORDS, signatureOf } from './descriptions';
import { describeOption, describeValue, type Description } from './descriptions';
import type { Script } from './script';

const MAX_LINES = 12;

export function hover(script: Script, offset: number, kind: MarkupKind): Hover | undefined {
  const { outline } = script;
  const token = outline.tokenAt(offset);
  if (!token) return undefined;
  const words = [...outline.options.values()].find(
    (name) => name.includes(token) || (token.tokenType === Text && name.at(-1)?.index === token.index - 1),
  );
  const mention = outline.mentions.get(token);
  let description = KEYWORDS.get(token.image);
  if (words) description = describeOptionLine(outline, words, token);
  else if (mention) description = describeMention(outline, mention);
  if (!description) return undefined;
  const code = kind === 'markdown' ? `\`\`\`tricolor\n${description.code}\n\`\`\`` : description.code;
  const terms = findTerms(description.text ?? '').map(
    ({ term: { name, definition } }) => `${kind === 'markdown' ? `**${name}**` : name}: ${definition}`,
  );
  return {
    contents: { kind, value: [code, description.text, ...terms].filter(Boolean).join('\n\n') },
    range: words?.includes(token) ? script.rangeOf(words[0], words.at(-1)) : script.rangeOf(token),
  };
}

function describeMention(outline: Outline, { token, role, target }: Mention): Description | undefined {
  if (target) return describeDeclared(outline, target);
  if (role === 'function') return BUILTIN_FUNCTIONS.get(token.image);
  return role === 'type' ? BUILTIN_TYPES.get(token.image) : undefined;
}

function describeDeclared({ text }: Outline, declared: Declared): Description {
  const { kind, owner, children } = declared;
  const code = [...(kind === 'parameter' ? [] : commentAbove(text, declared.start)), signatureOf(declared)].join('\n');
  if (kind === 'function') return { code };
  if (kind !== 'type') return { code, text: owner ? `A ${kind} of \`${owner.name.image}\`.` : 'A global.' };
  const members = children.slice(0, MAX_LINES).map((member) => `  ${signatureOf(member)};`);
  if (children.length > MAX_LINES) members.push(`  // and ${children.length - MAX_LINES} more`);
  return { code: [`${code} {`, ...members, '}'].join('\n') };
}

/** Each line starts with `//`, so none can end the block of code that shows it. */
function commentAbove(text: string, start: number): string[] {
  const lines = text.slice(0, start).split('\n');
  if (lines.pop()!.trim() !== '') return [];
  const comment = lines.slice(lines.findLastIndex((line) => !line.trimStart().startsWith('//')) + 1);
  return comment.slice(0, MAX_LINES).map((line) => line.trim());
}

function describeOptionLine({ tokens }: Outline, words: readonly Token[], at: Token): Description | undefined {
  const name = words.map(({ image }) => image).join('');
  const next = tokens.at(words.at(-1)!.index + 1);
  const value = next?.tokenType === Text ? next.image.slice(1, -1) : '';
  const option = findOption(OPTIONS, name);
  if (!option) return describeHarnessOption(name, value);
  const chosen = value.trim().toLowerCase();
  const text = at === next ? describeValue(option, chosen) : undefined;
  return text ? { code: `option ${option.name} "${chosen}";`, text: `${text}.` } : describeOption(option);
}

function describeHarnessOption(name: string, value: string): Description | undefined {
  try {
    const meaning = translateOption(name, value, []);
    if (!meaning) return undefined;
    let effect = 'It asks for what Tricolor does anyway.';
    if ('idle' in meaning) effect = `It has no effect: ${meaning.idle}.`;
    else if (meaning.name === HARNESS_HEAP) effect = 'It sizes the heap, scaled to suit the collector.';
    else if (meaning.name) effect = `It sets \`${meaning.name}\`.`;
    return { code: `option ${name}`, text: `An option of the MMTk Harness. ${effect}` };
  } catch (error) {
    // The line's diagnostic says what is wrong with the value.
    if (error instanceof OptionError) return undefined;
    throw error;
  }
}
