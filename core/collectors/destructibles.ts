import type { Address } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Host } from '../machine/host';
import type { Step } from '../machine/steps';

/** The objects that have destructors, for a collector that never visits the dead and so would not find them. */
export class Destructibles {
  private readonly objects: IntList;

  constructor(private readonly host: Host) {
    this.objects = host.store.list();
  }

  add(object: Address): void {
    this.objects.push(object);
  }

  /** Call it once liveness is final, while the dead are still in place. */
  destroyDead(isAlive: (object: Address) => boolean, step: Step): void {
    const objects = this.objects.view();
    let kept = 0;
    for (const object of objects) {
      if (isAlive(object)) objects[kept++] = object;
      else this.host.destroy(object, step);
    }
    this.objects.length = kept;
  }

  updateAddresses(current: (object: Address) => Address): void {
    const objects = this.objects.view();
    objects.forEach((object, index) => (objects[index] = current(object)));
  }
}
