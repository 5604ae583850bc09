import { type AnyNode, parse } from 'acorn';
import { full } from 'acorn-walk';

/** The functions of the interface that only read. */
const READERS = [
  ...['isAlive', 'isMarked', 'forwardingOf', 'sizeOf', 'strongSlots', 'allSlots', 'loadReference', 'word'],
  ...['shapeOf', 'bytesOf', 'referenceSlot', 'referencesEnd', 'tracedEnd', 'hex', 'alignUp'],
  ...['view', 'includes', 'indexOf', 'at', 'toString'],
];

/** Why the debugger must not evaluate the text: it is no JavaScript expression, or it could change the run. */
export function objectionTo(text: string): string | undefined {
  let program;
  try {
    program = parse(`(${text}\n)`, { ecmaVersion: 'latest', checkPrivateFields: false });
  } catch (error) {
    return `This is no JavaScript expression: ${(error as Error).message.replace(/ \(\d+:\d+\)$/, '')}.`;
  }
  let objection: string | undefined;
  full(program, (visited) => {
    const node = visited as AnyNode;
    if (/^(Assignment|Update|New|TaggedTemplate|Import)Expression$/.test(node.type) || isDeletion(node))
      objection ??= 'An expression may only read: a change could not be replayed.';
    if (node.type === 'CallExpression' && !READERS.includes(nameOf(node.callee)))
      objection ??= `A call could change the run, so an expression may call only ${READERS.join(', ')}.`;
  });
  return objection;
}

function isDeletion(node: AnyNode): boolean {
  return node.type === 'UnaryExpression' && node.operator === 'delete';
}

function nameOf(callee: AnyNode): string {
  const last = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee;
  return last.type === 'Identifier' ? last.name : '';
}
