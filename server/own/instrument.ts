// Adds calls of the runtime (runtime.ts) to a user's code. No line break is added, so stack traces stay true.
import type { AnyNode, Function as FunctionNode, Pattern, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { declaredBy, isFunction, namesIn } from './scopes';

export interface StatementInfo {
  readonly line: number;
  readonly offset: number;
  /** Of the function that it is in. */
  readonly name: string;
  /** The variables of that function and of those around it, and then those of the file. */
  readonly locals: readonly string[];
  readonly globals: readonly string[];
}

export interface Instrumented {
  readonly code: string;
  readonly statements: readonly StatementInfo[];
}

const LOOP = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
const ACTION = /^(Variable|Class)Declaration$|^(?!Block|Empty)\w+Statement$/;

export function instrument(code: string, program: Program, firstStatement: number | undefined): Instrumented {
  const output = new MagicString(code);
  const statements: StatementInfo[] = [];
  const traces = firstStatement !== undefined;
  /** The functions that declare a variable to which an inner function assigns. */
  const shared = new Set<AnyNode>();

  // Children are visited first, so each wrapping goes around those before it.
  const wrap = ({ start, end }: { start: number; end: number }, before: string, after = ''): void =>
    void output.prependRight(start, before).appendLeft(end, after);

  const guardFunction = (fn: AnyNode & FunctionNode): void => {
    const birth = shared.has(fn) ? `const $born${fn.start} = $tricolor.stage;` : '';
    const before = `$tricolor.call();${birth}${traces ? 'const $frame = $tricolor.enter(); try {' : ''}`;
    const after = traces ? '} catch ($e) { throw $tricolor.thrown($e); } finally { $tricolor.leave($frame); }' : '';
    if (fn.expression) wrap(fn.body, `{${before}${traces ? report(fn.body) : ''}return `, `${after}}`);
    else wrap(fn.body, `{${before}`, `${after}}`);
  };

  let path: AnyNode[];
  const report = (node: AnyNode): string => {
    const inside = path.findIndex(isFunction);
    const info = {
      line: node.loc!.start.line,
      offset: node.start,
      name: functionName(path, code),
      locals: [...new Set(path.slice(inside).flatMap(declaredBy))],
      // The translation of imports and enums makes variables of its own.
      globals: declaredBy(program).filter((name) => !name.startsWith('_')),
    };
    return `$tricolor.reach($frame, ${firstStatement! + statements.push(info) - 1}, ($code) => eval($code));`;
  };

  const guardAssignment = (node: AnyNode, target: AnyNode): void => {
    if (target.type === 'MemberExpression' && target.property.type === 'PrivateIdentifier') {
      if (target.object.type === 'ThisExpression')
        wrap(node, `$tricolor.setPrivate('#${target.property.name}', `, ', this)');
      return;
    }
    for (const name of namesIn(target as Pattern)) {
      const depth = path.findLastIndex((scope) => declaredBy(scope).includes(name));
      if (depth < 0 || !path.slice(depth + 1).some(isFunction)) continue;
      const owner = path.slice(0, depth + 1).findLast(isFunction);
      if (owner) shared.add(owner);
      wrap(node, `$tricolor.setVariable('${name}', ${owner ? `$born${owner.start}` : 0}, `, ')');
    }
  };

  fullAncestor(program, (visited, _, ancestors) => {
    const node = visited as AnyNode;
    path = ancestors as AnyNode[];
    const parent = path.at(-2)!;
    if (isFunction(node)) guardFunction(node);
    if (node.type === 'AssignmentExpression') guardAssignment(node, node.left);
    if (node.type === 'UpdateExpression') guardAssignment(node, node.argument);
    if (node.type === 'ClassBody') output.appendLeft(node.start + 1, 'static { $tricolor.declared(this); }');
    // The space is for `return[]`.
    if (/^(Object|Array|New)Expression$/.test(node.type)) wrap(node, ' $tricolor.made(', ')');
    if (LOOP.test(node.type)) wrap((node as { body: AnyNode }).body, '{$tricolor.turn();', '}');
    if (!traces || !ACTION.test(node.type) || !path.some(isFunction)) return;
    if (parent.type === 'BlockStatement' || parent.type === 'SwitchCase') wrap(node, report(node));
    else if (parent.type === 'IfStatement' || (LOOP.test(parent.type) && (parent as { body: AnyNode }).body === node))
      wrap(node, `{${report(node)}`, '}');
  });
  return { code: output.toString(), statements };
}

function functionName(path: readonly AnyNode[], code: string): string {
  const depth = path.findLastIndex(isFunction);
  const holder = path[depth - 1] as { key?: AnyNode; id?: AnyNode };
  const name = (path[depth] as FunctionNode).id ?? holder.key ?? holder.id;
  return name ? code.slice(name.start, name.end) : '(anonymous)';
}
