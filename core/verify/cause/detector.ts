import { type Address, hex } from '../../heap/address';
import type { Point } from '../../history/points';
import { ObjectInfo } from '../../inspect/object-info';
import type { Machine, Watch } from '../../machine/machine';

export interface Deed {
  /** Follows the thread's name, such as `marked #3 Node`. */
  readonly action: string;
  readonly cell?: Address;
}

/** Knows the steps that fit one clue, as a replay passes them. */
export interface Detector {
  readonly watch: Watch;
  /** The machine has been put somewhere else. */
  reset?(): void;
  deedAt(point: Point): Deed | undefined;
}

export function labelAt(machine: Machine, address: Address): string {
  return ObjectInfo.at(machine, address)?.label ?? hex(address);
}
