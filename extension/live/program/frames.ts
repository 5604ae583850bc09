// The objects that a paused frame can name.
import { hidden, type Inspector, type Properties, type RemoteObject } from './inspector';

export interface CallFrame {
  readonly callFrameId: string;
  /** Innermost first. */
  readonly scopeChain: readonly { readonly type: string; readonly object: RemoteObject }[];
}

interface FrameVariable {
  readonly name: string;
  /** An index into the frame's scopes. */
  readonly scope: number;
  readonly value: RemoteObject;
}

/** An expression, or with `scope`, the name of a variable there, which an inner scope may hide. */
export interface Subject {
  readonly expression: string;
  readonly scope?: number;
}

function isObject({ type, objectId }: RemoteObject): boolean {
  return objectId !== undefined && type !== 'symbol';
}

/** Those that hold objects. Their handles are the debugger's own, which V8 releases when the program goes on. */
export async function variablesOf(inspector: Inspector, { scopeChain }: CallFrame): Promise<FrameVariable[]> {
  const scopes = scopeChain.map(async ({ type, object: { objectId } }, scope) => {
    if (type === 'global' || type === 'with') return [];
    const { result } = await inspector.send<Properties>('Runtime.getProperties', { objectId, ownProperties: true });
    return result.flatMap(({ name, value }) => (value && isObject(value) ? { name, scope, value } : []));
  });
  return (await Promise.all(scopes)).flat();
}

/** Runs nothing that could change the program. */
export async function objectNamed(
  inspector: Inspector,
  frame: CallFrame,
  { expression, scope }: Subject,
  objectGroup: string,
): Promise<RemoteObject> {
  const variables = scope === undefined ? [] : await variablesOf(inspector, frame);
  const variable = variables.find((each) => each.scope === scope && each.name === expression);
  if (variable) return variable.value;
  const { callFrameId } = frame;
  const value = await inspector
    .run('Debugger.evaluateOnCallFrame', {
      callFrameId,
      expression: hidden(expression),
      throwOnSideEffect: true,
      timeout: 5000,
      objectGroup,
    })
    .catch(({ message }: Error) => {
      const changes = message.startsWith('EvalError: Possible side-effect');
      throw new Error(changes ? 'That expression could change the program, so it was not run.' : message);
    });
  if (isObject(value)) return value;
  const kind = value.type === 'object' ? 'null' : value.type === 'undefined' ? value.type : `a ${value.type}`;
  throw new Error(`That is ${kind}, which has no identity to follow. Choose an object, an array or a function.`);
}
