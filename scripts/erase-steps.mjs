// Gives every generator method a twin that runs straight through, so that a protocol is written once.
//
//   *mark(cell) { yield step(...); return yield* this.push(cell); }
//   mark$plain(cell) { return this.push$plain(cell); }
//
// The operand of a `yield` is dropped with it, so it must have no effect.
import MagicString from 'magic-string';
import ts from 'typescript';

const SUFFIX = '$plain';

/** The files that hold protocols. */
export const PROTOCOL_SOURCES = /[\\/]core[\\/](collectors|weak|machine)[\\/].*\.ts$/;

export function addPlainForms(text, fileName) {
  const source = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true);
  const output = new MagicString(text);
  const visit = (node) => {
    if (ts.isMethodDeclaration(node) && node.asteriskToken && node.body && ts.isClassLike(node.parent)) {
      output.appendLeft(node.end, `\n${plainForm(node, source)}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return output;
}

function plainForm(method, source) {
  const twin = new MagicString(source.text);
  twin.remove(method.asteriskToken.getStart(), method.asteriskToken.end);
  twin.appendLeft(method.name.end, SUFFIX);
  const visit = (node) => {
    if (ts.isYieldExpression(node) && !node.asteriskToken) {
      if (!ts.isExpressionStatement(node.parent)) refuse(node, source, 'a step must be a statement of its own');
      twin.overwrite(node.parent.getStart(), node.parent.end, ';');
      return;
    }
    if (ts.isYieldExpression(node)) {
      const call = node.expression;
      if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) {
        refuse(node, source, 'yield* must call a generator method directly');
      }
      twin.remove(node.getStart(), call.getStart());
      twin.appendLeft(call.expression.end, SUFFIX);
    }
    if (!ts.isFunctionLike(node)) ts.forEachChild(node, visit);
  };
  visit(method.body);
  return twin.slice(method.getStart(), method.end);
}

function refuse(node, source, message) {
  const { line } = source.getLineAndCharacterOfPosition(node.getStart());
  throw new Error(`${source.fileName}:${line + 1}: ${message}`);
}
