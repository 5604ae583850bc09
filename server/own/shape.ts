// JavaScript has no types, and TypeScript's are not checked on loading, so the interface is checked here.
import type { Collector, CollectorDefinition } from '../../core/collectors/collector';
import type { Boundary } from '../../core/collectors/invariant';
import { SimpleCollector } from '../../core/collectors/toolkit/simple/simple-collector';
import { HANG_LIMIT } from '../../core/options/common';
import { findOption } from '../../core/options/option';
import { MACHINE_OPTIONS } from '../../core/options/table';
import { CollectorBug } from './bugs';

/** Flags and launch attributes that are no options of a run. */
const TAKEN = [
  ...'json help version schedule program cwd stop-on-entry type request name console'.split(' '),
  ...'suite level programs out junit gradescope at of limit around'.split(' '),
  ...'budget shard workers preemptions strategy csv vary smallest-heap'.split(' '),
];

const BOUNDARIES: readonly Boundary[] = ['collection', 'traced', 'collection-end', 'exit'];

type Kind = keyof typeof KINDS;

const isPlainFunction = (value: unknown): boolean => typeof value === 'function' && value.constructor === Function;

const KINDS = {
  text: (value: unknown) => typeof value === 'string' && value !== '',
  'true or false': (value: unknown) => typeof value === 'boolean',
  'a list': Array.isArray,
  'a function': isPlainFunction,
  'a plain method, with no * or async before its name': isPlainFunction,
  'a generator method, with a * before its name': (value: unknown) => typeof value === 'function',
};
const GENERATOR: Kind = 'a generator method, with a * before its name';

function expect(whose: string, object: unknown, members: Partial<Record<Kind, string>>): void {
  for (const [kind, names] of Object.entries(members)) {
    const wrong = names.split(' ').find((name) => !KINDS[kind as Kind]((object as Record<string, unknown>)?.[name]));
    if (wrong) throw new CollectorBug(`is incomplete: ${whose} needs ${wrong}, which is ${kind}`);
  }
}

export function definitionIn(exports: unknown): CollectorDefinition {
  const { default: preferred, ...named } = Object(exports);
  const definition = [preferred, exports, ...Object.values(named)].find((value) => Object(value).create !== undefined);
  if (definition === undefined)
    throw new CollectorBug('is missing: the file must `export default` what `defineCollector({ name, create })` gives');
  expect('its definition', definition, {
    text: 'name description',
    'a list': 'options phases events',
    'true or false': 'conservative oneMutatorAtATime',
    'a function': 'objectModel heapFor create',
  });
  for (const option of definition.options) {
    expect('each option', option, { text: 'name type', 'a function': 'parse' });
    if (!/^[a-z][a-z\d]*(-[a-z][a-z\d]*)*$/.test(option.name) || option.name.startsWith('no-'))
      throw new CollectorBug(`has an option "${option.name}", but a name is like line-size, and never starts with no-`);
    const isTaken = findOption([...MACHINE_OPTIONS, HANG_LIMIT], option.name) ?? TAKEN.includes(option.name);
    if (isTaken && isTaken !== option) throw new CollectorBug(`has an option "${option.name}", but that name is taken`);
  }
  for (const phase of definition.phases) expect('each phase', phase, { text: 'name summary' });
  for (const event of definition.events) expect('each event', event, { text: 'name' });
  checkInvariants(definition);
  return definition;
}

/** A check that is never run would pass for one that holds. */
function checkInvariants({ invariants = [], phases }: CollectorDefinition): void {
  expect('its definition', { invariants }, { 'a list': 'invariants' });
  for (const invariant of invariants) {
    expect('each invariant', invariant, { text: 'name statement' });
    const { name, at, check } = invariant;
    if (check === undefined) continue;
    if (Array.isArray(at) && at.length > 0 && at.every((each) => [...BOUNDARIES, ...phases].includes(each))) continue;
    throw new CollectorBug(
      `has an invariant "${name}" whose \`at\` must list any of ${BOUNDARIES.map((each) => `'${each}'`).join(', ')} ` +
        'and the objects in `phases`, not their names',
    );
  }
}

function checkSimpleCollector(collector: SimpleCollector): void {
  expect('a SimpleCollector', collector, {
    'true or false': 'moves',
    'a plain method, with no * or async before its name': 'takeRoom collect reach trace',
  });
  if (isPlainFunction(collector.sweep))
    throw new CollectorBug("has a method sweep, but the script's sweep() calls that name; call yours something else");
}

export function checkCollector(collector: Collector): Collector {
  if (collector instanceof SimpleCollector) checkSimpleCollector(collector);
  expect('what create() returns', collector, {
    'a list': 'threads',
    'a function': 'tryAllocate view',
    [GENERATOR]: 'allocate readReference writeReference compareAndSwapReference hash isLive sweep census',
  });
  expect('its tracer', collector.tracer, { 'a function': 'isAlive', [GENERATOR]: 'keepAlive' });
  for (const thread of collector.threads)
    expect('each thread', thread, { text: 'name', 'a function': 'hasWork', [GENERATOR]: 'packet' });
  return collector;
}
