import type { GraphWorkList } from '../../protocol/graph';
import type { HeapView, WorkItem } from '../collectors/view';
import { type Address, hex, NULL, WORD_BYTES } from '../heap/address';
import { cellContaining } from '../inspect/cells';
import { ObjectInfo } from '../inspect/object-info';
import type { GcEvent } from '../machine/events';
import type { Machine } from '../machine/machine';
import { describeRoot } from '../machine/roots';
import { lookOf } from './colours';
import { hiddenPointers, neighbourhood, WHOLE_HEAP_OBJECTS } from './neighbourhood';
import { PointerIndex } from './pointer-index';
import { type RootPointer, rootPointers, splitRootName } from './root-pointers';
import type { Scene, SceneCell, SceneObject, ScenePointer, SceneRoot } from './scene';

const MAX_ROOTS = 16;
const MAX_POINTERS = 160;
const MAX_WORK_ENTRIES = 10;

/** Reads scenes from a paused machine, which must keep identities. It changes nothing, and is good for one stop. */
export class SceneReader {
  private readonly view: HeapView;
  private readonly index: PointerIndex;
  private readonly roots: RootPointer[];

  constructor(
    private readonly machine: Machine,
    private readonly event?: GcEvent,
  ) {
    this.view = machine.collector.view();
    this.index = new PointerIndex(machine, this.view);
    this.roots = rootPointers(machine, this.view).filter(({ target }) => this.index.resolve(target) !== NULL);
  }

  /** A large heap is read around `centre`, or if no object is there, from its roots. */
  read(centre: Address = NULL): Scene {
    const { index, machine } = this;
    const middle = index.resolve(centre);
    const isWhole = index.objects.length <= WHOLE_HEAP_OBJECTS;
    const drawn = isWhole ? new Set(index.objects.view()) : neighbourhood(index, this.centresFor(middle));
    const objects = [...drawn].map((address) => this.infoAt(address)).sort((a, b) => a.id - b.id);
    const roots = this.roots.filter(({ target }) => drawn.has(index.resolve(target))).slice(0, MAX_ROOTS);
    const pointers = [
      ...roots.map(({ key, target, kind }) => ({ from: key(), kind, label: '', ...this.endAt(target) })),
      ...objects.flatMap((object) => this.pointersOf(object, drawn)),
    ];
    return {
      roots: roots.map((root) => this.describeRoot(root)),
      objects: objects.map((object) => this.describeObject(object, drawn)),
      pointers: pointers.slice(0, MAX_POINTERS),
      workLists: this.workLists(),
      moves: machine.collector.headerWords !== undefined,
      allocations: machine.counts.allocations,
      leftOut: {
        objects: index.objects.length - drawn.size,
        roots: this.roots.length - roots.length,
        pointers: Math.max(0, pointers.length - MAX_POINTERS),
      },
      centre: isWhole || middle === NULL ? undefined : this.infoAt(middle).label,
    };
  }

  private centresFor(middle: Address): Address[] {
    if (middle !== NULL) return [middle];
    if (this.roots.length === 0) return [this.index.objects.items[0]];
    return this.roots.slice(0, MAX_ROOTS).map(({ target }) => this.index.resolve(target));
  }

  private infoAt(address: Address): ObjectInfo {
    return ObjectInfo.at(this.machine, address)!;
  }

  private cellAt(address: Address): SceneCell {
    const { block, index } = cellContaining(this.view, address)!;
    return { cell: hex(address), block: hex(block.address), ...lookOf(this.machine, address, block.cellState(index)) };
  }

  private endAt(pointer: Address): Pick<ScenePointer, 'to' | 'isStale'> {
    const { id, current } = this.infoAt(pointer);
    return { to: `#${id}`, isStale: current !== pointer };
  }

  private describeRoot({ key, name, target }: RootPointer): SceneRoot {
    const { cell, block } = this.cellAt(target);
    return { key: key(), ...name(), cell, block };
  }

  private describeObject({ id, label, bytes, address }: ObjectInfo, drawn: ReadonlySet<Address>): SceneObject {
    const { event, index } = this;
    const stale = index.staleCopyOf(address);
    return {
      ...this.cellAt(address),
      id,
      key: `#${id}`,
      label,
      bytes,
      stale: stale === NULL ? undefined : this.cellAt(stale),
      isBeingScanned: event?.kind === 'mark' && index.resolve(event.from) === address,
      hidden: hiddenPointers(index, address, drawn),
    };
  }

  private pointersOf(object: ObjectInfo, drawn: ReadonlySet<Address>): ScenePointer[] {
    const slots = new Map<Address, number[]>();
    for (let slot = 0; slot < object.referenceCount; slot++) {
      const pointer = this.index.load(object.address, slot);
      if (!drawn.has(this.index.resolve(pointer))) continue;
      if (!slots.has(pointer)) slots.set(pointer, []);
      slots.get(pointer)!.push(slot);
    }
    return Array.from(slots, ([pointer, held]) => {
      const names = held.slice(0, 2).map((slot) => slotName(object, slot));
      return {
        from: `#${object.id}`,
        kind: object.referenceKind ? 'weak' : 'strong',
        label: held.length > 2 ? `${names[0]} +${held.length - 1}` : names.join(', '),
        ...this.endAt(pointer),
      };
    });
  }

  private workLists(): GraphWorkList[] {
    return (this.view.workLists?.() ?? []).map((list) => ({
      name: list.name,
      note: list.note,
      length: list.length,
      entries: Array.from({ length: Math.min(list.length, MAX_WORK_ENTRIES) }, (_, at) => this.entry(list.at(at))),
    }));
  }

  private entry(item: WorkItem): GraphWorkList['entries'][number] {
    const { program, objects } = this.machine;
    if ('root' in item) return { label: `root ${splitRootName(describeRoot(program, item.root)).name}` };
    const object = ObjectInfo.at(this.machine, item.object);
    if (object === undefined) return { label: hex(item.object) };
    const { cell, block } = this.cellAt(item.object);
    if (item.slot === undefined) return { label: `#${object.id}`, cell, block };
    const name = slotName(object, (item.slot - objects.referenceSlot(item.object, 0)) / WORD_BYTES);
    return { label: `#${object.id}${name.startsWith('[') ? '' : '.'}${name}`, cell, block };
  }
}

function slotName(object: ObjectInfo, slot: number): string {
  return object.referenceNames[slot] ?? `[${slot}]`;
}
