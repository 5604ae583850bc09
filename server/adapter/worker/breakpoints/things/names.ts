// A breakpoint on a thing is all in its name: `gc:moved #42 in list.gcs`, `gc:swept 0x4000 in list.gcs on jsc`.
import path from 'node:path';
import type { Machine } from '../../../../../core/machine/machine';
import { RUN_FIELDS } from '../../../../../core/query/event-fields';
import { namesOfSubject } from '../../../../../core/query/names';
import { QueryError } from '../../../../../core/query/query-error';
import type { Occasion } from '../trigger';
import { CHANGED, EMPTIED, SWEPT } from './addresses';
import { FREED, MARKED, MOVED, UNREACHABLE } from './objects';
import { WRITTEN } from './stores';
import { type Happening, reportOf } from './thing';

export const EVENT_PREFIX = 'gc:';

export const THINGS = {
  marked: MARKED,
  moved: MOVED,
  written: WRITTEN,
  unreachable: UNREACHABLE,
  freed: FREED,
  swept: SWEPT,
  emptied: EMPTIED,
  changed: CHANGED,
};
export type ThingName = keyof typeof THINGS;

/** Editors keep their breakpoints for every script in the workspace, so this is nobody's mistake. */
export class ForAnotherRun extends QueryError {}

/** An object's number holds for one script, and an address for one collector besides. */
export function nameFor({ definition }: Machine, scriptPath: string, kind: ThingName, target: string): string {
  const collector = target.startsWith('0x') ? ` on ${definition.name}` : '';
  return `${EVENT_PREFIX}${kind} ${target} in ${path.basename(scriptPath)}${collector}`;
}

/** The name without its script and collector, which must be this run's. */
export function withinRun({ definition }: Machine, scriptPath: string, name: string): string {
  const [, rest, run] = /^(.*?)\s+in\s+(.+)$/s.exec(name) ?? [];
  if (run === undefined) return name;
  const script = path.basename(scriptPath);
  if (run === script || run === `${script} on ${definition.name}`) return rest;
  throw new ForAnotherRun(`It is for ${run}, and this run is ${script} on ${definition.name}.`);
}

/** Undefined if the name is not a thing's. */
export function onThing(machine: Machine, name: string): Occasion<Happening> | undefined {
  const [, kind, target] = /^\s*([a-z-]*)\s*(.*)$/s.exec(name.slice(EVENT_PREFIX.length))!;
  if (!Object.hasOwn(THINGS, kind)) return undefined;
  const thing = THINGS[kind as ThingName];
  const watcher = thing.watcher(machine, target);
  if (watcher === undefined) throw new QueryError(`After ${EVENT_PREFIX}${kind}, write ${thing.examples}.`);
  watcher.reset?.();
  const names = namesOfSubject(machine, [...thing.fields, ...RUN_FIELDS]);
  return { ...watcher, names, report: (happening) => reportOf(thing, happening) };
}
