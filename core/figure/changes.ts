import { stateName } from './marks';
import { pointerKey, type Scene, type SceneObject, type ScenePointer } from './scene';

/** How a scene differs from an earlier one. What has merely come into a neighbourhood's view has not changed. */
export class Changes {
  private readonly objects: ReadonlyMap<string, SceneObject>;
  private readonly keys: ReadonlySet<string>;
  private readonly pointers: ReadonlySet<string>;
  private readonly born: ReadonlySet<string>;

  constructor(
    scene: Scene,
    private readonly before: Scene | undefined,
  ) {
    const { objects = [], roots = [], pointers = [], leftOut, allocations = Infinity } = before ?? {};
    this.objects = new Map(objects.map((object) => [object.key, object]));
    this.keys = new Set([...objects, ...roots].map(({ key }) => key));
    this.pointers = new Set(pointers.map(pointerKey));
    const unseen = [
      ...scene.objects.filter(({ id }) => id > allocations || leftOut?.objects === 0),
      ...(leftOut?.roots === 0 ? scene.roots : []),
    ];
    this.born = new Set(unseen.map(({ key }) => key).filter((key) => !this.keys.has(key)));
  }

  /** Such as `was grey`, or undefined if nothing has changed. */
  ofObject({ key, state, cell }: SceneObject): string | undefined {
    const was = this.objects.get(key);
    if (was === undefined) return this.born.has(key) ? 'was not there' : undefined;
    if (was.cell !== cell) return `was at ${was.cell}`;
    return was.state === state ? undefined : `was ${stateName(was)}`;
  }

  ofStaleCopy({ key, stale }: SceneObject): boolean {
    return this.objects.has(key) && this.objects.get(key)!.stale?.cell !== stale?.cell;
  }

  /** A pointer whose target has moved from under it still holds the same address, and so has not changed. */
  ofPointer(pointer: ScenePointer): boolean {
    if (this.before?.leftOut.pointers !== 0 || this.pointers.has(pointerKey(pointer))) return false;
    if (pointer.isStale && this.pointers.has(pointerKey({ ...pointer, isStale: false }))) return false;
    return [pointer.from, pointer.to].every((key) => this.keys.has(key) || this.born.has(key));
  }
}
