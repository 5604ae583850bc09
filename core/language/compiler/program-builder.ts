import { type AllocationSite, type Instruction, MAX_ALLOCATION_SITES } from '../bytecode';
import type { Model } from '../checker/symbols';
import type { Reporter } from '../reporter';
import { SlotKinds } from './slot-kinds';

/** The tables that all functions share. */
export class ProgramBuilder {
  readonly code: Instruction[] = [];
  readonly sites: AllocationSite[] = [];
  readonly kinds: SlotKinds;
  private readonly stringIndices = new Map([['', 0]]);

  constructor(
    readonly model: Model,
    readonly reporter: Reporter,
  ) {
    this.kinds = new SlotKinds(model, reporter);
  }

  get strings(): string[] {
    return [...this.stringIndices.keys()];
  }

  intern(text: string): number {
    if (!this.stringIndices.has(text)) this.stringIndices.set(text, this.stringIndices.size);
    return this.stringIndices.get(text)!;
  }

  addSite(site: AllocationSite): number {
    if (this.sites.length === MAX_ALLOCATION_SITES) {
      this.reporter.error(site.span, `A script may allocate in at most ${MAX_ALLOCATION_SITES} places.`);
    }
    return this.sites.push(site) - 1;
  }
}
