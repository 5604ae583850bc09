// A protocol is a generator method that yields just before each access to shared state. At atomic grain the scheduler
// may switch threads at every yield. Otherwise it runs the method's plain form, from which the build erased them.
import type { Upstream } from '../../protocol/heap';

/** `local` touches nothing shared. `spin` waits for another thread, so the scheduler lets one run. */
export type Access = 'load' | 'store' | 'cas' | 'lock' | 'unlock' | 'fence' | 'spin' | 'local';

interface Protocol {
  readonly name: string;
  readonly upstream: Upstream | undefined;
  /** Its listing, a line per step. */
  readonly steps: readonly Step[];
}

export class Step {
  constructor(
    readonly protocol: Protocol,
    readonly access: Access,
    readonly text: string,
  ) {}

  /** `location` is a heap address, or a negative number that stands for one piece of state outside the heap. */
  at(location: number): NextStep {
    return { step: this, location };
  }
}

export interface NextStep {
  readonly step: Step;
  readonly location: number;
}

export type Steps<Result = void> = Generator<NextStep, Result, void>;

export function protocol<Name extends string>(
  name: string,
  upstream: Upstream | undefined,
  lines: Record<Name, readonly [Access, string]>,
): Record<Name, Step> {
  const steps: Step[] = [];
  const whole = { name, upstream, steps };
  const named = {} as Record<Name, Step>;
  for (const key of Object.keys(lines) as Name[]) {
    const [access, text] = lines[key];
    named[key] = new Step(whole, access, text);
    steps.push(named[key]);
  }
  return named;
}

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
  }
}

type Plain<Method> = Method extends (...args: infer Args) => Steps<infer Result> ? (...args: Args) => Result : never;

/** A protocol as an ordinary function: its erased twin if it has one and `erased` is set, else the generator run out. */
export function plainForm<Owner extends object, Name extends keyof Owner & string>(
  owner: Owner,
  name: Name,
  erased = true,
): Plain<Owner[Name]> {
  const twin = erased ? (owner as Record<string, unknown>)[`${name}$plain`] : undefined;
  if (typeof twin === 'function') return twin.bind(owner);
  const generator = owner[name] as (...args: unknown[]) => Steps<unknown>;
  return ((...args: unknown[]) => runToEnd(generator.apply(owner, args))) as Plain<Owner[Name]>;
}
