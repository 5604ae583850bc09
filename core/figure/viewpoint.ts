import type { Address } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { Machine } from '../machine/machine';
import type { Scene } from './scene';
import type { SceneReader } from './scene-reader';

/** Reads one stop after another, and keeps a neighbourhood's centre for as long as it serves. */
export class Viewpoint {
  private centre: { id: number; address: Address } | undefined = undefined;

  /** The centre stays while it shows the selected object with every one of its pointers. */
  read(machine: Machine, reader: SceneReader, selected: Address): Scene {
    const identities = machine.identities!;
    const id = identities.idAt(selected);
    if (this.centre !== undefined) {
      const { centre } = this;
      if (identities.idAt(centre.address) !== centre.id) centre.address = identities.addressOf(centre.id);
      const scene = reader.read(centre.address);
      const hidden = scene.objects.find((object) => object.id === id)?.hidden;
      if (id === NO_IDENTITY || (hidden?.in === 0 && hidden.out === 0)) return scene;
    }
    if (id !== NO_IDENTITY) this.centre = { id, address: selected };
    return reader.read(selected);
  }
}
