import { NULL } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { BrokenInvariant, Violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import type { Thread } from '../machine/threads';

/** Puts names to a violation's objects and threads, while the machine still stands where it happened. */
export function reportViolation(machine: Machine, broken: BrokenInvariant, finder: Thread): Violation {
  const { invariant, detail, evidence } = broken;
  const { objects = [], threads = [], clues = [] } = evidence;
  const midProtocol = machine.scheduler.threads.filter(({ nextStep }) => nextStep !== undefined).map(({ id }) => id);
  return {
    invariant: invariant.name,
    statement: invariant.statement,
    detail,
    objects: [...new Set(objects)]
      .filter((address) => address !== NULL)
      .map((address) => {
        const id = machine.identities?.idAt(address) ?? NO_IDENTITY;
        return { id: id === NO_IDENTITY ? undefined : id, address };
      }),
    threads: [...new Set([finder.id, ...threads, ...midProtocol])].map((id) => ({
      id,
      name: machine.threadName(id),
      protocol: id === finder.id ? undefined : machine.thread(id)?.nextStep?.step.protocol.name,
    })),
    clues,
  };
}
