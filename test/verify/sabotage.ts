import type { Machine } from '../../core/machine/machine';

/** Holds a sabotage back until the marks have been checked, so that it reaches the checks on weak processing. */
export const afterTracing = (sabotage: (machine: Machine) => void) => (machine: Machine) => {
  const verifier = machine.verifier!;
  const reached = verifier.reached.bind(verifier);
  verifier.reached = (boundary) => {
    reached(boundary);
    if (boundary === 'traced') sabotage(machine);
  };
};
