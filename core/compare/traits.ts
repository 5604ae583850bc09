import { BaseCollector } from '../collectors/toolkit/base-collector';
import type { Machine } from '../machine/machine';
import type { Trait } from '../machine/meter';

/** Those that the collector declares or, failing that, whether it moves objects and the barriers in the toolkit's hooks. */
export function traitsOf({ definition, settings, collector }: Machine): ReadonlySet<Trait> {
  if (definition.traits) return new Set(definition.traits(settings));
  const traits = new Set<Trait>(collector.headerWords ? ['copies'] : []);
  if (!(collector instanceof BaseCollector)) return traits;
  const overrides = (name: keyof BaseCollector): boolean => collector[name] !== BaseCollector.prototype[name];
  if (overrides('readReference')) traits.add('load-barrier');
  if (overrides('writeReference') || overrides('beforeWrite') || overrides('afterWrite')) traits.add('store-barrier');
  return traits;
}
