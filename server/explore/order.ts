// What passes between a search's main thread and its workers.
import type { Plan } from '../../core/explore/search';
import type { Stall, Turn } from '../../core/machine/schedule';
import type { Settings } from '../../core/options/option';
import type { Coverage } from '../../protocol/explore';

export interface Order {
  readonly text: string;
  readonly settings: Settings;
  readonly plan: Plan;
  /** One int, which any thread sets to end the search. */
  readonly stop: Int32Array;
}

export interface Found {
  readonly turns: readonly Turn[];
  readonly stall: Stall | undefined;
}

export interface News {
  readonly coverage: Coverage;
  readonly isExhausted: boolean;
  readonly found?: Found;
  /** Why the search cannot go on. */
  readonly problem?: string;
}
