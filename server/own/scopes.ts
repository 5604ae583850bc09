// Which variables a piece of JavaScript can see.
import type { AnyNode, Function as FunctionNode, Pattern } from 'acorn';
import { recursive } from 'acorn-walk';

export function isFunction(node: AnyNode): node is AnyNode & FunctionNode {
  return /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node.type);
}

export function namesIn(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'Property' ? part.value : part));
    default:
      return [];
  }
}

const DECLARED = new WeakMap<AnyNode, string[]>();

/** The variables whose scope is this node, in text order. */
export function declaredBy(node: AnyNode): string[] {
  if (!DECLARED.has(node)) DECLARED.set(node, findDeclared(node));
  return DECLARED.get(node)!;
}

function findDeclared(node: AnyNode): string[] {
  if (isFunction(node)) return [...node.params.flatMap(namesIn), ...hoistedIn(node.body)];
  switch (node.type) {
    case 'Program':
      return [...node.body.flatMap(lexicalIn), ...hoistedIn(node)];
    case 'BlockStatement':
      return node.body.flatMap(lexicalIn);
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(lexicalIn));
    case 'ForStatement':
      return lexicalIn(node.init);
    case 'ForInStatement':
    case 'ForOfStatement':
      return lexicalIn(node.left);
    case 'CatchClause':
      return namesIn(node.param);
    default:
      return [];
  }
}

function lexicalIn(node: AnyNode | null | undefined): string[] {
  if (node?.type !== 'VariableDeclaration' || node.kind === 'var') return [];
  return node.declarations.flatMap(({ id }) => namesIn(id));
}

function hoistedIn(body: AnyNode): string[] {
  const names: string[] = [];
  recursive(body, undefined, {
    Function() {},
    VariableDeclaration({ kind, declarations }) {
      if (kind === 'var') names.push(...declarations.flatMap(({ id }) => namesIn(id)));
    },
  });
  return names;
}
