import type { Step } from '../machine/steps';
import type { Thread } from '../machine/threads';

const MOST_STACK_INTS = 256;

/** Numbers steps in the order met, so that they can be hashed. */
export class Signatures {
  private readonly numbers = new Map<Step, number>();

  /** A hash of where the thread stands: its next step and what that touches, and a script's innermost frames. */
  of(thread: Thread): number {
    let hash = mix(0, thread.id);
    const { nextStep } = thread;
    if (nextStep !== undefined) {
      if (!this.numbers.has(nextStep.step)) this.numbers.set(nextStep.step, this.numbers.size);
      hash = mix(mix(hash, this.numbers.get(nextStep.step)!), nextStep.location);
    }
    if (thread.kind === 'script') {
      const { items, length } = thread.stack;
      for (let index = Math.max(0, length - MOST_STACK_INTS); index < length; index++) hash = mix(hash, items[index]);
      hash = mix(hash, length);
    }
    return hash;
  }
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1) + 1;
  return mixed ^ (mixed >>> 15);
}
