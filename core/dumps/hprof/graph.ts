import { formatCount } from '../../../protocol/format';
import { EdgeKind } from '../../graph/object-graph';
import { EdgeRole } from '../dump';
import { ABSENT, type IdIndex } from '../id-index';
import { Names } from '../names';
import { DumpError, MAX_COUNT } from '../reader';

/** The graph while it is filled, one node after another. */
export class Graph {
  readonly classNames = new Names();
  readonly nodeClass: Uint32Array;
  readonly nodeName: Uint32Array;
  readonly nodeFlags: Uint8Array;
  readonly shallowSize: Float64Array;
  readonly firstEdge: Int32Array;
  readonly edgeTarget: Int32Array;
  readonly edgeKind: Uint8Array;
  readonly edgeRole: Uint8Array;
  readonly edgeName: Uint32Array;
  /** The node that was last begun. */
  node = -1;
  edgeCount = 0;
  /** References to objects that the dump does not have. */
  dangling = 0;

  /** Room for edges that never come takes no real memory. */
  constructor(
    readonly ids: IdIndex,
    readonly names: Names,
    readonly nodeCount: number,
    edgeBound: number,
  ) {
    const room = Math.min(edgeBound, MAX_COUNT);
    this.nodeClass = new Uint32Array(nodeCount);
    this.nodeName = new Uint32Array(nodeCount);
    this.nodeFlags = new Uint8Array(nodeCount);
    this.shallowSize = new Float64Array(nodeCount);
    this.firstEdge = new Int32Array(nodeCount + 1);
    this.edgeTarget = new Int32Array(room);
    this.edgeKind = new Uint8Array(room);
    this.edgeRole = new Uint8Array(room);
    this.edgeName = new Uint32Array(room);
  }

  /** What `begin` takes, for nodes of a class. */
  label(className: string, name = className): Label {
    return { class: this.classNames.indexOf(className), name: this.names.indexOf(name) };
  }

  begin(label: Label, size: number, flags = 0): void {
    const node = ++this.node;
    this.nodeClass[node] = label.class;
    this.nodeName[node] = label.name;
    this.nodeFlags[node] = flags;
    this.shallowSize[node] = size;
    this.firstEdge[node + 1] = this.edgeCount;
  }

  addEdge(target: number, role: EdgeRole, name: number, kind = EdgeKind.Strong): void {
    const edge = this.edgeCount++;
    if (edge === MAX_COUNT) throw new DumpError(`the dump has more than ${formatCount(MAX_COUNT)} references`);
    this.edgeTarget[edge] = target;
    this.edgeKind[edge] = kind;
    this.edgeRole[edge] = role;
    this.edgeName[edge] = name;
    this.firstEdge[this.node + 1] = this.edgeCount;
  }

  /** The id may be null. */
  addReference(low: number, high: number, role: EdgeRole, name: number, kind?: EdgeKind): void {
    if (low === 0 && high === 0) return;
    const target = this.ids.find(low, high);
    if (target === ABSENT) this.dangling++;
    else this.addEdge(target, role, name, kind);
  }

  addNamed(id: bigint, role: EdgeRole, name: string): void {
    this.addReference(Number(id & 0xffffffffn), Number(id >> 32n), role, this.names.indexOf(name));
  }

  /** What a finished node has in a field, or ABSENT. */
  field(node: number, name: number): number {
    for (let edge = this.firstEdge[node]; edge < this.firstEdge[node + 1]; edge++) {
      if (this.edgeName[edge] === name && this.edgeRole[edge] === EdgeRole.Property) return this.edgeTarget[edge];
    }
    return ABSENT;
  }
}

export interface Label {
  readonly class: number;
  readonly name: number;
}
