import type { Level } from '../levels';
import type { Dice } from './dice';
import { bytesOf, type Cell, reachableFrom, type Reference } from './library';

export interface RecordType {
  readonly name: string;
  /** Named `r0`, `r1`, ... */
  readonly references: number;
  /** Named `i0`, `i1`, ... */
  readonly ints: number;
  readonly destructible: boolean;
}

/** What a program's threads have in common. */
export interface Plan {
  readonly dice: Dice;
  readonly level: Level;
  readonly types: readonly RecordType[];
  readonly threadCount: number;
  /** An ambiguous word may keep anything alive, so a program that plants one claims nothing to be dead. */
  readonly plantsWords: boolean;
  /** Whether reference objects are stored in the heap, which keeps the whole program out of the compiled tier. */
  readonly nestsReferences: boolean;
  readonly expected: string[];
}

export interface Handle {
  readonly name: string;
  readonly kind: 'weak' | 'soft' | 'phantom' | 'tracker' | 'jni' | 'vm' | 'tag' | 'sample';
  readonly referent: Cell;
}

/** Writes a few statements and does the same to the model. One that finds no suitable object does nothing. */
export type Step = (thread: Thread) => void;

/** A step, how often it is taken, and the level that it needs if that is above the lowest. */
export type Weighted = readonly [step: Step, weight: number, needs?: Level];

const KEPT_BYTES = 240_000;
const LITTER_BYTES = 600_000;

/**
 * One thread's function, written and modelled a statement at a time; so each step knows the heap that it will meet.
 * No object of the model is in reach of two threads at once, and only thread 0 prints.
 */
export class Thread {
  readonly lines: string[] = [];
  readonly locals = ['a', 'b', 'c', 'd', 'e'];
  readonly globals: string[];
  /** Every variable that is a true root, with what it holds. */
  readonly roots = new Map<string, Reference>();
  readonly interiors: { name: string; cell: Cell; index: number }[] = [];
  readonly handles: Handle[] = [];
  readonly ephemerons: { name: string; key: Cell; value: Cell }[] = [];
  /** Once for each registration. */
  readonly finalizable: Cell[] = [];
  readonly pins: { object: string; pinned: string }[] = [];
  /** The hashes of objects that no variable is kept for. */
  readonly looseHashes = new Map<Cell, string>();
  readonly hashes: { object: string; hash: string }[] = [];
  readonly destructibles: Cell[] = [];
  readonly dice: Dice;
  private keptBytes = 0;
  private litterBytes = 0;
  private names = 0;

  constructor(
    readonly plan: Plan,
    readonly id: number,
  ) {
    this.dice = plan.dice;
    this.globals = [`first${id}`, `second${id}`];
    for (const name of this.variables) this.roots.set(name, null);
    this.emit('Walk walk = alloc(Walk);', ...this.locals.map((name) => `object ${name} = null;`));
  }

  get variables(): string[] {
    return [...this.locals, ...this.globals];
  }

  emit(...lines: string[]): void {
    this.lines.push(...lines);
  }

  freshName(stem: string): string {
    return `${stem}${++this.names}`;
  }

  assign(expression: string, value: Reference, name = this.dice.pick(this.variables)): void {
    this.emit(`${name} = ${expression};`);
    this.roots.set(name, value);
  }

  /** A variable that holds a suitable object, if there is one. */
  holding(suits: (cell: Cell) => boolean = () => true): { name: string; cell: Cell } | undefined {
    const names = this.variables.filter((name) => this.roots.get(name) && suits(this.roots.get(name)!));
    if (names.length === 0) return undefined;
    const name = this.dice.pick(names);
    return { name, cell: this.roots.get(name)! };
  }

  observe(label: string, expression: string, value: number | boolean): void {
    if (this.id === 0) {
      this.emit(`print("${label} ", ${expression});`);
      this.plan.expected.push(`${label} ${value}`);
    } else {
      this.emit(`assert((${expression}) == ${literal(value)}, "thread ${this.id} saw a wrong ${label}");`);
    }
  }

  reachable(): Set<Cell> {
    let reached = reachableFrom(this.roots.values());
    for (;;) {
      const found = this.ephemerons.filter(({ key, value }) => reached.has(key) && !reached.has(value));
      if (found.length === 0) return reached;
      reached = reachableFrom([...reached, ...found.map(({ value }) => value)]);
    }
  }

  /** Charges a new structure to this thread's share of all that may ever be kept. */
  canKeep(structure: Reference): boolean {
    const bytes = [...reachableFrom([structure])].reduce((sum, cell) => sum + bytesOf(cell), 0);
    if (this.keptBytes + bytes > KEPT_BYTES / this.plan.threadCount) return false;
    this.keptBytes += bytes;
    return true;
  }

  canLitter(bytes: number): boolean {
    if (this.litterBytes + bytes > LITTER_BYTES / this.plan.threadCount) return false;
    this.litterBytes += bytes;
    return true;
  }
}

function literal(value: number | boolean): string {
  return typeof value === 'number' && value < 0 ? `((-${-(value + 1)}) - 1)` : String(value);
}
