import { includes, type Level } from '../levels';
import { Dice } from './dice';
import { LIBRARY, list } from './library';
import { RACE_FUNCTIONS, raceRound } from './races';
import { observeGraph, stepsAt } from './steps';
import { type Plan, type RecordType, Thread } from './thread';
import { finalizersOf, OPTIONAL_FUNCTIONS } from './weak-library';
import { checkDeaths } from './weak-steps';

interface GeneratedProgram {
  readonly text: string;
  /** The lines that it prints on any correct collector, worked out on plain JavaScript objects. */
  readonly expected: string[];
}

const ROUNDS = 3;

/** A random, well-typed, terminating script that stresses a collector and keeps less than 300 KB alive. */
export function generateProgram(seed: number, level: Level = 'threads'): GeneratedProgram {
  const dice = new Dice(seed);
  const plan: Plan = {
    dice,
    level,
    types: [0, 1, 2].map((index) => someType(dice, index, level)),
    threadCount: dice.chance(30) && includes(level, 'threads') ? dice.between(2, 3) : 1,
    plantsWords: dice.chance(40) && includes(level, 'runtime'),
    nestsReferences: dice.chance(40),
    expected: [],
  };
  const threads = Array.from({ length: plan.threadCount }, (_, id) => new Thread(plan, id));
  const [main, ...workers] = threads;
  const steps = stepsAt(level);
  main.emit(...workers.map(({ id }) => `spawn(worker${id});`));

  for (let round = 0; round < ROUNDS; round++) {
    for (const thread of threads) {
      const count = dice.between(25, 85) / plan.threadCount;
      for (let step = 0; step < count; step++) dice.pick(steps)(thread);
    }
    if (workers.length > 0) passListsRound(threads);
    if (dice.chance(workers.length > 0 ? 70 : 10) && includes(level, 'threads')) raceRound(threads);
  }
  for (const thread of threads) {
    checkDeaths(thread);
    for (const name of thread.variables) observeGraph(thread, name);
  }

  const calls = (name: string): boolean => threads.some(({ lines }) => lines.some((line) => line.includes(`${name}(`)));
  const text = [
    `// Generated from seed ${seed}.`,
    `option gcThreads "${dice.pick([1, 2, 4])}";`,
    `option referencesPerThread "${dice.pick([0, 0, 20, 1000])}";`,
    ...plan.types.map(defineType),
    `object mail = alloc(${plan.threadCount}, 0);`,
    ...threads.flatMap(({ globals }) => globals.map((name) => `object ${name};`)),
    ...threads.map(({ id, lines }) => `\nvoid ${id === 0 ? 'main' : `worker${id}`}() {\n  ${lines.join('\n  ')}\n}`),
    LIBRARY,
    ...(includes(level, 'weak') ? threads.map(({ id }) => finalizersOf(id)) : []),
    ...Object.entries(OPTIONAL_FUNCTIONS).flatMap(([name, definition]) => (calls(name) ? definition : [])),
    calls('race') ? RACE_FUNCTIONS : '',
  ].join('\n');
  return { text, expected: plan.expected };
}

function someType(dice: Dice, index: number, level: Level): RecordType {
  const destructible = (index === 0 || dice.chance(30)) && includes(level, 'runtime');
  return { name: `Record${index}`, references: dice.between(0, 4), ints: dice.between(2, 12), destructible };
}

function defineType({ name, references, ints, destructible }: RecordType): string {
  const members = [
    ...Array.from({ length: ints }, (_, slot) => `int i${slot};`),
    ...Array.from({ length: references }, (_, slot) => `object r${slot};`),
  ];
  return `${destructible ? 'destructible ' : ''}type ${name} { ${members.join(' ')} }`;
}

/** Each thread hands a new list to its neighbour, between two barriers. */
function passListsRound(threads: readonly Thread[]): void {
  const barrier = `barrierWait("mail", ${threads.length});`;
  const parcels = threads.map((thread) => {
    const [length, value] = [thread.dice.between(1, 30), thread.dice.between(1, 1000)];
    thread.emit(`mail.object[${thread.id}] = list(${length}, ${value}, true);`, barrier);
    return list(length, value, true);
  });
  for (const thread of threads) {
    const sender = (thread.id + 1) % threads.length;
    thread.assign(`mail.object[${sender}]`, parcels[sender]);
    thread.emit(`mail.object[${sender}] = null;`, barrier);
  }
}
