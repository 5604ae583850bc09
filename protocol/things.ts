// Breakpoints on an object, a block or an address, and help with writing a breakpoint's condition.
import type { BlockId, CellId } from './heap';

export interface BreakChoice {
  /** Of the function breakpoint, such as `gc:moved #42 in list.gcs`. */
  readonly name: string;
  /** Such as `#42 Node`. Choices for one thing come together. */
  readonly thing: string;
  /** Such as `#42 Node is moved`. */
  readonly label: string;
  readonly note: string;
}

export interface Completion {
  readonly text: string;
  readonly kind: 'variable' | 'field' | 'value' | 'keyword';
  readonly detail?: string;
}

/** Each replaces the text from the offset `start` to the cursor. */
export interface Completions {
  readonly start: number;
  readonly items: readonly Completion[];
}

export interface ConditionCheck {
  /** With the offsets of the part that is wrong. */
  readonly problem?: { readonly message: string; readonly start: number; readonly end: number };
  /** For a cursor at the end. */
  readonly completions: Completions;
}

export interface ThingRequests {
  /** What can be waited for, of the cell's object, the cell's own bytes and the block. */
  breakChoices: { args: { block: BlockId; cell?: CellId }; result: { choices: readonly BreakChoice[] } };
  /** Checks a condition for the function breakpoint of this name. The script need only have been launched. */
  checkCondition: { args: { name: string; text: string }; result: ConditionCheck };
}
