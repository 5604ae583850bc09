import { type Address, NULL } from '../heap/address';
import type { Machine } from '../machine/machine';

/** Keeps up with an object's address, and searches the heap only when it has lost the trail. */
export class Locator {
  private address = NULL;
  private isFreed = false;

  constructor(
    private readonly machine: Machine,
    private readonly id: number,
  ) {}

  reset(): void {
    this.isFreed = false;
  }

  /** NULL before its allocation, and once it has been freed. */
  find(near = this.address): Address {
    const { machine, id } = this;
    const identities = machine.identities!;
    if (this.isFreed || machine.counts.allocations < id) return NULL;
    this.address = identities.idAt(near) === id ? identities.current(near) : identities.addressOf(id);
    this.isFreed = this.address === NULL;
    return this.address;
  }
}
