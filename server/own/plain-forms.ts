import { runToEnd, type Steps } from '../../core/machine/steps';
import { CollectorBug } from './bugs';

const SUFFIX = '$plain';

/**
 * At packet grain our code calls a protocol's twin, which the build makes for ours. A user's method gets one that runs
 * the generator out. It also hides the twin of any method of ours that it overrides.
 */
export function addPlainForms(owner: object): void {
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
    if (typeof method !== 'function' || name.endsWith(SUFFIX) || Object.hasOwn(owner, name + SUFFIX)) continue;
    Object.defineProperty(owner, name + SUFFIX, {
      value(...args: unknown[]): unknown {
        const steps: Steps<unknown> | undefined = method.apply(this, args);
        if (steps?.next === undefined)
          throw new CollectorBug(`is incomplete: ${name} must be a generator method, with a * before its name`);
        return runToEnd(steps);
      },
    });
  }
}
