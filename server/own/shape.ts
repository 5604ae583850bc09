// JavaScript has no types, and TypeScript's are not checked on loading, so the interface is checked here.
import type { Collector, CollectorDefinition } from '../../core/collectors/collector';
import { HANG_LIMIT } from '../../core/options/common';
import { findOption } from '../../core/options/option';
import { MACHINE_OPTIONS } from '../../core/options/table';
import { CollectorBug } from './bugs';

/** Flags and launch attributes that are no options of a run. */
const TAKEN = [
  ...'json help version schedule program cwd stop-on-entry type request name console'.split(' '),
  ...'suite level programs out junit gradescope budget shard at of limit around'.split(' '),
];

type Kind = keyof typeof KINDS;

const KINDS = {
  text: (value: unknown) => typeof value === 'string' && value !== '',
  'true or false': (value: unknown) => typeof value === 'boolean',
  'a list': Array.isArray,
  'a function': (value: unknown) => typeof value === 'function' && value.constructor === Function,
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
  if (definition === undefined) throw new CollectorBug('is missing: the file must `export default` its definition');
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
  return definition;
}

export function checkCollector(collector: Collector): Collector {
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
