// A watched object is the one member of a WeakSet. Unlike a WeakRef, which holds its target until the job ends, and a
// FinalizationRegistry, which waits for a major collection and the event loop, that never adds to its life.
import { hidden, type Inspector, type Properties, type RemoteObject } from './inspector';

export interface Watch {
  readonly name: string;
  /** Such as `Session` or `Array(3)`. */
  readonly description: string;
  isCollected: boolean;
}

export class Watches {
  readonly all: Watch[] = [];
  /** The handles of the sets, for the watches whose objects were there at the last look. */
  private readonly sets = new Map<Watch, string>();

  constructor(private readonly inspector: Inspector) {}

  get isWaiting(): boolean {
    return this.sets.size > 0;
  }

  /** Only while the program is paused. */
  async add(name: string, object: RemoteObject): Promise<Watch> {
    const set = await this.inspector.run('Runtime.callFunctionOn', {
      objectId: object.objectId,
      functionDeclaration: hidden('function () { return new WeakSet().add(this); }'),
      objectGroup: 'tricolor-watches',
    });
    const watch = { name, description: briefly(object), isCollected: false };
    this.all.push(watch);
    this.sets.set(watch, set.objectId!);
    return watch;
  }

  async remove(watch: Watch): Promise<void> {
    if (this.all.includes(watch)) this.all.splice(this.all.indexOf(watch), 1);
    await this.release(watch);
  }

  /** Those that have gone since the last look. To look during incremental marking can save an object for that cycle. */
  async findCollected(): Promise<Watch[]> {
    const gone: Watch[] = [];
    for (const watch of this.sets.keys()) {
      if (await this.withEntries(watch, async ({ description }) => description !== 'Array(0)')) continue;
      watch.isCollected = true;
      gone.push(watch);
      await this.release(watch);
    }
    return gone;
  }

  /** A handle in `objectGroup`. Only while the program is paused. */
  async objectOf(watch: Watch, objectGroup: string): Promise<RemoteObject> {
    const object =
      this.sets.has(watch) &&
      (await this.withEntries(watch, ({ objectId }) =>
        this.inspector.run('Runtime.callFunctionOn', {
          objectId,
          functionDeclaration: hidden('function () { return this[0]?.value; }'),
          objectGroup,
        }),
      ));
    if (!object || !object.objectId) throw new Error('The object has been collected.');
    return object;
  }

  /** The handles that come with the answer join the set's own group, so each has to be released by itself. */
  private async withEntries<Result>(watch: Watch, use: (entries: RemoteObject) => Promise<Result>): Promise<Result> {
    const { internalProperties = [] } = await this.inspector.send<Properties>('Runtime.getProperties', {
      objectId: this.sets.get(watch),
      ownProperties: true,
    });
    try {
      return await use(internalProperties.find(({ name }) => name === '[[Entries]]')!.value!);
    } finally {
      const handles = internalProperties.flatMap(({ value }) => value?.objectId ?? []);
      await Promise.all(handles.map((objectId) => this.inspector.send('Runtime.releaseObject', { objectId })));
    }
  }

  private async release(watch: Watch): Promise<void> {
    const objectId = this.sets.get(watch);
    if (this.sets.delete(watch)) await this.inspector.send('Runtime.releaseObject', { objectId });
  }
}

/** The description of a function is its source, and that of an error its stack. */
function briefly({ type, description = type }: RemoteObject): string {
  return type === 'function' ? type : description.split('\n')[0].slice(0, 60);
}
