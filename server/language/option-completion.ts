import { type CompletionItem, CompletionItemKind, TextEdit } from 'vscode-languageserver';
import { findOption, type Option } from '../../core/options/option';
import { OPTIONS } from '../../core/options/table';
import { defaultOf, describeValue } from './descriptions';
import type { Script } from './script';

/** Undefined unless the offset is in the name or the value of an option line. */
export function completeOption(script: Script, offset: number): CompletionItem[] | undefined {
  const { text, options } = script.outline;
  const keyword = [...options.keys()].findLast(({ startOffset }) => startOffset < offset);
  if (!keyword) return undefined;
  const typed = text.slice(keyword.startOffset, offset);
  const replacing = (before: string, after: RegExp, newText: string): TextEdit =>
    TextEdit.replace(script.range(offset - before.length, offset + after.exec(text.slice(offset))![0].length), newText);

  const name = /^option[ \t]+([\w-]*)$/.exec(typed)?.[1];
  if (name !== undefined) {
    return OPTIONS.map((option) => ({
      label: option.name,
      kind: CompletionItemKind.Property,
      detail: option.description,
      textEdit: replacing(name, /^[\w-]*/, option.name),
    }));
  }

  const value = /^option[ \t]+([\w-]+)(?:[ \t]*"([^"\n]*)|[ \t]+(\w*))$/.exec(typed);
  if (!value) return undefined;
  const [, optionName, quoted, bare] = value as (string | undefined)[];
  const option = findOption(OPTIONS, optionName!);
  if (!option) return [];
  return valuesOf(option).map((label) => ({
    label,
    kind: CompletionItemKind.EnumMember,
    detail: describeValue(option, label) ?? (label === defaultOf(option) ? 'the default' : undefined),
    // With or without the closing quote that an editor may have added.
    textEdit: replacing(
      quoted ?? bare!,
      quoted === undefined ? /^(?:"[^"\n]*"|\w*)/ : /^[\w.-]*"?/,
      `${quoted === undefined ? '"' : ''}${label}"`,
    ),
  }));
}

function valuesOf(option: Option): readonly string[] {
  return option.choices ?? (option.type === 'boolean' ? ['true', 'false'] : [defaultOf(option)]);
}
