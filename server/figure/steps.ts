import { eventName, eventNamesOf, type GcEvent } from '../../core/machine/events';
import type { Machine } from '../../core/machine/machine';
import { compileCondition } from '../../core/query/compile';
import { namesAtEvent } from '../../core/query/names';
import { QueryError } from '../../core/query/query-error';

/** The events at which a figure is wanted. */
interface Steps {
  readonly events: ReadonlySet<string>;
  includes(event: GcEvent): boolean;
}

/** Each text is `NAME,NAME…`, and then perhaps `if CONDITION`. Throws a QueryError. */
export function readSteps(texts: readonly string[], machine: Machine): Steps {
  const wanted = texts.flatMap((text) => {
    const [, names, condition] = /^(.*?)(?:\s+if\b(.*))?$/is.exec(text)!;
    return names.split(',').map((typed) => {
      const name = knownEvent(typed.trim(), machine);
      const holds =
        condition === undefined ? undefined : compileCondition(condition, machine, namesAtEvent(machine, name));
      return { name, holds };
    });
  });
  return {
    events: new Set(wanted.map(({ name }) => name)),
    includes: (event) => wanted.some(({ name, holds }) => name === eventName(event) && holds?.(event) !== false),
  };
}

function knownEvent(typed: string, { definition }: Machine): string {
  const name = typed.toLowerCase().replace(/^gc:/, '');
  const known = eventNamesOf(definition);
  if (known.includes(name)) return name;
  const hint = definition.phases.some((phase) => phase.name === name)
    ? `For that phase, write --at 'phase if phase == "${name}"'.`
    : `Its events are ${known.join(', ')}.`;
  throw new QueryError(`${definition.name} has no event '${typed}'. ${hint}`);
}
