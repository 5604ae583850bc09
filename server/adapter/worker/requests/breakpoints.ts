import * as v from 'valibot';
import { fieldsOf } from '../../../../core/query/event-fields';
import type { CustomRequests } from '../../../../protocol/adapter';
import { natural } from '../../arguments';
import { eventKindsOf } from '../breakpoints/bind';
import { placesOf } from '../breakpoints/places';
import { EVENT_PREFIX } from '../breakpoints/things/names';
import type { Debugger } from '../debugger';
import { canonicalPath } from '../script';
import { handler, type Handlers } from './handler';

const text = v.optional(v.string());
const position = v.optional(natural);
const source = v.object({ path: text });
const conditions = { condition: text, hitCondition: text };

/** A listing has no path. */
function pathOf({ client }: Debugger, { path }: { path?: string }): string {
  return path ? canonicalPath(client.readPath(path)) : '';
}

export const BREAKPOINT_REQUESTS: Handlers = {
  setBreakpoints: handler(
    {
      source,
      breakpoints: v.optional(v.array(v.object({ line: natural, column: position, logMessage: text, ...conditions }))),
      lines: v.optional(v.array(natural), []),
    },
    (state, args) => {
      const { client } = state;
      const path = pathOf(state, args.source);
      const given = args.breakpoints ?? args.lines.map((line) => ({ line, column: undefined }));
      const wanted = given.map(({ line, column, ...options }) => ({
        ...options,
        path,
        line: client.readLine(line),
        column: column === undefined ? undefined : client.readColumn(column),
      }));
      return { breakpoints: state.breakpoints.replace(`file ${path}`, wanted) };
    },
  ),

  setFunctionBreakpoints: handler(
    { breakpoints: v.array(v.object({ name: v.string(), ...conditions })) },
    (state, { breakpoints }) => ({ breakpoints: state.breakpoints.replace('functions', breakpoints) }),
  ),

  setExceptionBreakpoints: handler(
    {
      filters: v.array(v.string()),
      filterOptions: v.optional(v.array(v.object({ filterId: v.string(), condition: text })), []),
    },
    (state, { filters, filterOptions }) => {
      const wanted = [
        ...filters.map((name) => ({ name: EVENT_PREFIX + name })),
        ...filterOptions.map(({ filterId, condition }) => ({ name: EVENT_PREFIX + filterId, condition })),
      ];
      return { breakpoints: state.breakpoints.replace('filters', wanted) };
    },
  ),

  breakpointLocations: handler(
    { source, line: natural, column: position, endLine: position, endColumn: position },
    (state, args) => {
      const { line: firstLine, column: firstColumn = 0, endLine = firstLine, endColumn = Infinity } = args;
      const { execution, client } = state;
      if (!execution || pathOf(state, args.source) !== canonicalPath(execution.script.path)) return { breakpoints: [] };
      const breakpoints = placesOf(execution.machine.program)
        .map(({ span }) => client.place(span))
        .filter(({ line, column }) => line > firstLine || (line === firstLine && column >= firstColumn))
        .filter(({ line, column }) => line < endLine || (line === endLine && column <= endColumn));
      return { breakpoints };
    },
  ),

  'tricolor/events': handler({}, ({ launched }): CustomRequests['tricolor/events']['result'] => ({
    events: eventKindsOf(launched.machine).map(({ name, description }) => ({
      name,
      description,
      fields: fieldsOf(name),
    })),
  })),
};
