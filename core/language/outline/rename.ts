import { BUILTINS } from '../builtins';
import { isExtensionType, TYPES } from '../checker/symbols';
import { FIXED_TOKENS } from '../syntax/tokens';
import { type Declared, endOf } from './declarations';
import { type Mention, Outline } from './outline';

/** Its message is for the user. */
export class RenameRefusal extends Error {}

/** Throws a RenameRefusal unless the mention is of something that can take another name. */
export function renameable(mention: Mention | undefined): Declared {
  if (!mention) throw new RenameRefusal('There is no name here to rename.');
  const { token, target } = mention;
  if (!target) throw new RenameRefusal(`'${token.image}' is not declared in this script, so it cannot be renamed.`);
  if (target.kind === 'function' && token.image === 'main') {
    throw new RenameRefusal("A script starts at 'main', so that function keeps its name.");
  }
  return target;
}

/** The mentions to rewrite. Throws a RenameRefusal if the script would no longer mean the same. */
export function planRename(outline: Outline, declared: Declared, name: string): Mention[] {
  const mentions = outline.mentionsOf(declared);
  if (name === declared.name.image) return mentions;
  const objection =
    whyReserved(declared, name) ?? whyTaken(outline, declared, name) ?? whyCaptured(outline, mentions, name);
  if (objection) throw new RenameRefusal(objection);
  return mentions;
}

function whyReserved({ kind }: Declared, name: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name))
    return "A name is made of unaccented letters, digits and '_', and starts with no digit.";
  if (FIXED_TOKENS.has(name)) return `'${name}' is a keyword.`;
  const type = Object.values(TYPES).find((builtin) => builtin.name === name);
  if (type && (kind === 'type' ? !isExtensionType(type) : type === TYPES.int || type === TYPES.object)) {
    return `'${name}' is a built-in type.`;
  }
  const isReserved = Object.values(BUILTINS).some((builtin) => builtin.name === name && builtin.origin === 'harness');
  return kind === 'function' && isReserved ? `'${name}' is a built-in function.` : undefined;
}

function whyTaken(outline: Outline, declared: Declared, name: string): string | undefined {
  const overlaps = (other: Declared): boolean => other.start < declared.scopeEnd && declared.start < other.scopeEnd;
  const rival = declared.owner
    ? declared.owner.children.find((other) => other.name.image === name && overlaps(other))
    : outline.namespaceOf(declared.kind).get(name);
  return rival && `There is already a ${rival.kind} '${name}', on line ${rival.name.span.line}.`;
}

/** Renames in a copy, and looks for a name that then stands for something else. */
function whyCaptured(outline: Outline, mentions: readonly Mention[], name: string): string | undefined {
  const starts = [0, ...mentions.map(({ token }) => endOf(token))];
  const renamed = new Outline(
    starts.map((start, at) => outline.text.slice(start, mentions[at]?.token.startOffset)).join(name),
  );
  if (renamed.tokens.length === 0) return 'With that name the script would be too long.';
  for (const { token, target } of outline.mentions.values()) {
    if (renamed.mentions.get(renamed.tokens[token.index])?.target?.name.index !== target?.name.index) {
      return `On line ${token.span.line}, '${name}' would then stand for something else.`;
    }
  }
  return undefined;
}
