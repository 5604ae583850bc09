// Sound arguments for each request of the adapter, from which the fuzzer makes bad ones.
import type { Dice } from '../../core/check/programs/dice';
import { EVENT_KINDS } from '../../core/machine/events';
import { COLLECTOR_NAMES } from '../run';
import { condition, expression } from './conditions';

const THINGS = ['marked', 'moved', 'written', 'unreachable', 'freed', 'swept', 'emptied', 'changed'];

/** `seen` gives a value that an earlier reply, perhaps of an earlier stop, had under that key. */
export function soundRequests(dice: Dice, program: string, seen: (key: string, fallback: unknown) => unknown) {
  const small = () => dice.between(0, 12);
  const maybe = (value: unknown) => (dice.chance(50) ? value : undefined);
  const thread = () => ({ threadId: seen('threadId', 1) });
  const frameId = () => seen('frameId', 1);
  const address = () => seen('address', '0x4000');
  const cell = () => ({ cell: address() });
  const object = () => `#${small()}`;
  const event = () => dice.pick(EVENT_KINDS).name;
  const page = () => ({ start: small(), count: small() });
  const source = { path: program };
  const breakpoint = () =>
    dice.chance(40)
      ? `gc:${event()}`
      : `gc:${dice.pick(THINGS)} ${dice.pick([object(), `${object()}.next`, address(), 'total'])}`;
  const conditions = () => ({
    condition: dice.chance(30) ? condition(dice) : undefined,
    hitCondition: dice.chance(20) ? dice.pick(['2', '>1', '%2', '% 0']) : undefined,
  });
  const launch = () => ({
    program,
    collector: dice.pick(COLLECTOR_NAMES),
    heap: '1M',
    grain: dice.pick(['packet', 'atomic']),
    gcThreads: dice.between(1, 3),
    verify: dice.chance(30),
    stopOnEntry: dice.chance(50),
  });

  return {
    initialize: () => ({ linesStartAt1: true, supportsProgressReporting: true, supportsMemoryEvent: true }),
    launch,
    restart: () => ({ arguments: maybe(launch()) }),
    configurationDone: () => ({}),
    setBreakpoints: () => ({
      source,
      breakpoints: [
        { line: small() + 5, column: maybe(small()), ...conditions() },
        { line: small() + 5, logMessage: `{${expression(dice)}}` },
      ],
    }),
    setFunctionBreakpoints: () => ({ breakpoints: [{ name: dice.pick([breakpoint(), 'work']), ...conditions() }] }),
    setExceptionBreakpoints: () => ({
      filters: ['phase', 'exit'],
      filterOptions: [{ filterId: event(), ...conditions() }],
    }),
    setDataBreakpoints: () => ({ breakpoints: [{ dataId: seen('dataId', breakpoint()), ...conditions() }] }),
    dataBreakpointInfo: () =>
      dice.chance(50)
        ? { name: address(), asAddress: true, bytes: small() }
        : { name: seen('name', 'a'), variablesReference: maybe(seen('variablesReference', 1)), frameId: frameId() },
    breakpointLocations: () => ({ source, line: small(), column: maybe(small()), endLine: maybe(small() + 5) }),
    threads: () => ({}),
    stackTrace: () => ({ ...thread(), startFrame: maybe(1), levels: maybe(small()) }),
    scopes: () => ({ frameId: frameId() }),
    variables: () => ({
      variablesReference: seen('variablesReference', 1),
      ...(dice.chance(30) && page()),
      filter: maybe('indexed'),
    }),
    source: () => ({ sourceReference: seen('sourceReference', 1) }),
    exceptionInfo: thread,
    evaluate: () => ({
      expression: dice.pick(['', '', 'why ', 'story ']) + dice.pick([expression(dice), address(), 'digest']),
      frameId: maybe(frameId()),
      context: dice.pick(['repl', 'hover', 'watch']),
    }),
    completions: () => ({ text: expression(dice), column: small(), line: maybe(1), frameId: maybe(frameId()) }),
    readMemory: () => ({ memoryReference: address(), offset: maybe(small()), count: 64 }),
    ...Object.fromEntries(
      'continue next stepIn stepOut stepBack reverseContinue pause tricolor/stepThread'
        .split(' ')
        .map((name) => [name, thread]),
    ),
    cancel: () => ({ progressId: maybe('job') }),
    ...Object.fromEntries(
      'events overview counts weakPhases lanes sites position violation goToCause'
        .split(' ')
        .map((name) => [`tricolor/${name}`, () => ({})]),
    ),
    'tricolor/step': () => ({ to: dice.pick(['phase', 'event', 'collection']), back: dice.chance(40) }),
    'tricolor/jump': () =>
      dice.chance(50) ? { clock: 10 * small() } : { moment: seen('moment', { clock: 1, slice: 1, legs: [] }) },
    'tricolor/saveMoment': () => ({ path: 'saved.moment' }),
    'tricolor/cancelJob': () => ({ job: 'job' }),
    'tricolor/graph': () => ({ cell: maybe(address()), tidy: dice.chance(50) }),
    'tricolor/figure': () => ({ of: dice.pick(['graph', 'map']), cell: maybe(address()) }),
    'tricolor/blocks': () => ({ space: seen('space', 'x'), ...page() }),
    'tricolor/block': () => ({ block: address() }),
    'tricolor/cell': () => ({ ...cell(), firstWord: maybe(small()), wordCount: maybe(small()) }),
    'tricolor/liveness': cell,
    'tricolor/verdict': cell,
    'tricolor/forwarding': cell,
    'tricolor/weakEntries': () => ({ phase: dice.pick(['weakrefs', 'ephemerons', 'finalizers', 'jvmti']), ...page() }),
    'tricolor/find': () => ({ text: expression(dice) }),
    'tricolor/identify': () => ({ text: expression(dice) }),
    'tricolor/inlineVerdicts': () => ({ frameId: maybe(frameId()) }),
    'tricolor/locate': () => ({ landmarks: [{ event: event(), when: maybe(condition(dice)) }, { before: 'gc();' }] }),
    'tricolor/siteCells': () => ({ site: seen('site', '0'), blocks: [address()] }),
    'tricolor/story': () => ({ object: object(), job: maybe('job'), around: maybe(small()), brief: dice.chance(50) }),
    'tricolor/retainers': () => ({ object: object() }),
    'tricolor/breakChoices': () => ({ block: address(), cell: maybe(address()) }),
    'tricolor/checkCondition': () => ({ name: breakpoint(), text: condition(dice) }),
    'tricolor/timeline': () => ({ range: maybe({ from: small(), to: 100 * small() }), columns: 50 }),
  };
}
