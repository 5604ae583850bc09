import * as v from 'valibot';

/** A request cannot be met. The message is for the user. */
export class RequestError extends Error {}

export const integer = v.pipe(v.number(), v.safeInteger('expected a whole number'));
export const natural = v.pipe(integer, v.minValue(0, 'expected 0 or more'));

/** The id of a cell or a block. */
export const address = v.pipe(
  v.string(),
  v.regex(/^0x[\da-f]{1,8}$/i, 'expected an id such as 0x4020'),
  v.transform(Number),
);

export function readArguments<Schema extends v.GenericSchema>(
  command: string,
  schema: Schema,
  args: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, withoutNulls(args ?? {}), { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  if (path === null) throw new RequestError(`The arguments of '${command}' must be an object.`);
  if (issue.input === undefined) throw new RequestError(`'${command}' needs the argument '${path}'.`);
  const problem = issue.kind === 'schema' ? `expected ${issue.expected}` : issue.message;
  throw new RequestError(`Bad argument '${path}' of '${command}': ${problem}, but got ${issue.received}.`);
}

/** Some clients write null for an argument that they leave out. */
function withoutNulls(args: unknown): unknown {
  return JSON.parse(JSON.stringify(args), (_, value: unknown) => value ?? undefined);
}
