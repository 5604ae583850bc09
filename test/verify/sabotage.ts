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

/** Replaces a protocol in both its forms. */
export function replaceProtocol(owner, name: string, body: (...args) => unknown) {
  owner[`${name}$plain`] = body;
  owner[name] = function* (...args) {
    return body(...args);
  };
}

/** Runs `then` after each call of a plain method, with its arguments. */
export function after(owner, name: string, then: (...args) => void) {
  const original = owner[name].bind(owner);
  owner[name] = (...args) => {
    const result = original(...args);
    then(...args);
    return result;
  };
}
