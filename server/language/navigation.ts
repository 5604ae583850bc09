// Definition, references, rename and symbols. A script is one file, so nothing here looks beyond it.
import { type DocumentSymbol, type Location, LSPErrorCodes, type Range, ResponseError } from 'vscode-languageserver';
import { type SymbolInformation, SymbolKind, TextEdit, type WorkspaceEdit } from 'vscode-languageserver';
import type { Declared } from '../../core/language/outline/declarations';
import { planRename, renameable, RenameRefusal } from '../../core/language/outline/rename';
import { signatureOf } from './descriptions';
import type { Script } from './script';

const KINDS: Readonly<Record<Declared['kind'], SymbolKind>> = {
  type: SymbolKind.Struct,
  member: SymbolKind.Field,
  function: SymbolKind.Function,
  parameter: SymbolKind.Variable,
  local: SymbolKind.Variable,
  global: SymbolKind.Variable,
};

export function definition(script: Script, offset: number): Location | undefined {
  const target = script.outline.mentionAt(offset)?.target;
  return target && { uri: script.uri, range: script.rangeOf(target.name) };
}

export function references(script: Script, offset: number, includeDeclaration: boolean): Location[] {
  const { outline, uri } = script;
  const asked = outline.mentionAt(offset);
  if (!asked) return [];
  // The uses of a built-in have only their name and their role in common.
  const mentions = asked.target
    ? outline.mentionsOf(asked.target)
    : [...outline.mentions.values()].filter(
        ({ token, role, target }) => !target && role === asked.role && token.image === asked.token.image,
      );
  return mentions
    .filter(({ role }) => includeDeclaration || role !== 'declaration')
    .map(({ token }) => ({ uri, range: script.rangeOf(token) }));
}

export function prepareRename(script: Script, offset: number): Range | ResponseError {
  return orRefusal(() => {
    const mention = script.outline.mentionAt(offset);
    renameable(mention);
    return script.rangeOf(mention!.token);
  });
}

export function rename(script: Script, offset: number, name: string): WorkspaceEdit | ResponseError {
  const { outline, uri } = script;
  return orRefusal(() => {
    const mentions = planRename(outline, renameable(outline.mentionAt(offset)), name);
    return { changes: { [uri]: mentions.map(({ token }) => TextEdit.replace(script.rangeOf(token), name)) } };
  });
}

export function symbolTree(script: Script, declarations = script.outline.definitions): DocumentSymbol[] {
  return declarations.map((declared) => ({
    name: declared.name.image,
    detail: signatureOf(declared),
    kind: KINDS[declared.kind],
    range: script.range(declared.start, declared.end),
    selectionRange: script.rangeOf(declared.name),
    children: symbolTree(script, declared.children),
  }));
}

/** For a client that takes no tree. */
export function symbolList(script: Script): SymbolInformation[] {
  return script.outline.definitions
    .flatMap((declared) => [declared, ...declared.children])
    .map(({ name, kind, start, end, owner }) => ({
      name: name.image,
      kind: KINDS[kind],
      location: { uri: script.uri, range: script.range(start, end) },
      containerName: owner?.name.image,
    }));
}

function orRefusal<Result>(answer: () => Result): Result | ResponseError {
  try {
    return answer();
  } catch (error) {
    if (error instanceof RenameRefusal) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    throw error;
  }
}
