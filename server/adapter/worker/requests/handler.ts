import * as v from 'valibot';
import { readArguments } from '../../arguments';
import type { Deferred } from '../backlog';
import type { Debugger } from '../debugger';

/** Gives the body of the response. */
export type Handler<Body = unknown> = (state: Debugger, command: string, args: unknown) => Body | Deferred<Body>;
export type Handlers = Readonly<Record<string, Handler>>;

/** Arguments that `entries` does not name are ignored, as DAP asks. */
export function handler<Entries extends v.ObjectEntries, Body>(
  entries: Entries,
  answer: (state: Debugger, args: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Body | Deferred<Body>,
): Handler<Body> {
  const schema = v.object(entries);
  return (state, command, args) => answer(state, readArguments(command, schema, args));
}
