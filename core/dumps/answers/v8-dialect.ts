import { EdgeKind, NO_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { EdgeRole, nameOfEdge, nameOfNode, NodeFlag } from '../dump';
import {
  type Dialect,
  DICTIONARY_SIZE,
  hasSlotFor,
  type Hop,
  isEphemeron,
  isProgramSlot,
  type Link,
  LOCAL_VARIABLE,
  MAP_KEY,
  mapValue,
  SET_MEMBER,
  type Words,
} from './dialect';
import { classNameOf, labelOf, shorten } from './objects';

/** What one of the runtime's nodes is for. */
enum Part {
  NotYetKnown,
  Other,
  /** An object's elements or out-of-line properties. V8 reports each of its slots again as the object's own. */
  Store,
  /** Holds one property of a global object. */
  Cell,
  /** The table of a Map or Set. */
  Table,
  /** An EventEmitter's `_events`. */
  Listeners,
  Stack,
  Handles,
  StrongRoots,
}

const ROOT_GROUPS = new Map([
  ['(Stack roots)', Part.Stack],
  ['(Handle scope)', Part.Handles],
  ['(Strong roots)', Part.StrongRoots],
]);

const PIECE: Words = { via: 'piece', where: 'as a piece of its text' };
/** By the name of a link's first edge. */
const SLOTS = new Map<string, Words>([
  ['__proto__', { via: 'prototype', where: 'as its prototype' }],
  ['bound_this', { via: 'bound this', where: 'as the this that it is bound to' }],
  ['bound_function', { via: 'bound function', where: 'as the function that it binds' }],
  ['bindings', { via: 'bound argument', where: 'as a bound argument' }],
  ['reactions_or_result', { via: 'result or reaction', where: 'as its result, or for when it settles' }],
  ['parameters_and_registers', { via: 'suspended local', where: 'in a local variable of its suspended call' }],
  ['first', PIECE],
  ['second', PIECE],
]);
/** V8 names the variables of a function's scope, but not those of a block's or a loop's. */
const BLOCK_VARIABLE: Words = {
  via: 'block variable',
  where: 'in a block’s variable, whose name is not in the snapshot',
};
const ENTRY: Words = { via: 'entry', where: 'in one of its entries', action: 'remove this entry from' };
/** Node keeps the timers of one delay in a doubly linked list. */
const TIMER_LINK = /^_idle(Next|Prev)$/;
const TIMER: Words = {
  via: 'pending timer',
  where: 'in Node’s list of pending timers',
  action: 'unlink timers, with clearTimeout() or clearInterval(), from',
};

/** Node's stack of the timers and the like whose callbacks are running. Many of its own functions capture that. */
const RUNNING_TASKS = 'execution_async_resources';
const RUNNING_TASK: Words = { via: 'running task', where: 'in Node’s record of the callback that is running' };

const SCRIPT_FIELD = /^script(_or_debug_info)?$/;

/** A store or table has one holder, or a few while it is being iterated. */
const MAX_HOLDERS = 8;

export function v8Dialect(analysis: Analysis): Dialect {
  return new V8Dialect(analysis);
}

function listenersFor(event: string): Words {
  const via = `listeners for "${shorten(event)}"`;
  return { via, where: `as its ${via}`, action: `remove the ${via}, with off(), from` };
}

class V8Dialect implements Dialect {
  private readonly parts: Uint8Array;
  /** By store or cell, the object whose slots it has. */
  private readonly owners: Int32Array;
  /** By string: 1 if it is `__proto__`, 2 if not. */
  private readonly protoNames: Uint8Array;
  private readonly plainClass: number;

  constructor(private readonly analysis: Analysis) {
    this.parts = new Uint8Array(analysis.dump.nodeCount);
    this.owners = new Int32Array(analysis.dump.nodeCount);
    this.protoNames = new Uint8Array(analysis.dump.strings.length);
    this.plainClass = analysis.dump.classNames.indexOf('Object');
  }

  isPlumbing(node: number): boolean {
    if (this.isInternal(node)) return true;
    return this.analysis.dump.nodeClass[node] === this.plainClass && this.partOf(node) === Part.Listeners;
  }

  isMirror(holder: number, edge: number): boolean {
    const { dump } = this.analysis;
    if (!this.isInternal(holder) || isProgramSlot(dump, edge)) return false;
    const part = this.partOf(holder);
    return (
      (part === Part.Store || part === Part.Cell) &&
      hasSlotFor(this.analysis, this.owners[holder], dump.edgeTarget[edge])
    );
  }

  canClear(holder: number, edge: number): boolean {
    const { dump } = this.analysis;
    const role: EdgeRole = dump.edgeRole[edge];
    if (role === EdgeRole.Variable || isEphemeron(dump, edge)) return true;
    const targetFlags = dump.nodeFlags[dump.edgeTarget[edge]];
    if (targetFlags & (NodeFlag.Internal | NodeFlag.Synthetic)) return false;
    if (dump.nodeFlags[holder] & (NodeFlag.Internal | NodeFlag.Synthetic)) {
      const part = this.partOf(holder);
      // The functions on the stack are, as a rule, those that are running.
      return part === Part.Table || (part === Part.Stack && !(targetFlags & NodeFlag.Function));
    }
    if (role === EdgeRole.Element) return this.hasRealElements(holder);
    const name = dump.edgeName[edge];
    return role === EdgeRole.Property && (this.protoNames[name] ||= dump.strings.at(name) === '__proto__' ? 1 : 2) > 1;
  }

  /** Local handles, and the map in which an optimizing compiler's job keeps what it has looked at. */
  isPassing(holder: number, edge: number): boolean {
    const { dump, pathEdge } = this.analysis;
    // If it is the shortest path it may be the only one, and then it is the answer.
    if (!(dump.nodeFlags[holder] & NodeFlag.Synthetic) || pathEdge[dump.edgeTarget[edge]] === edge) return false;
    const part = this.partOf(holder);
    return part === Part.Handles || (part === Part.StrongRoots && nameOfEdge(dump, edge).endsWith('IdentityMapBase'));
  }

  leadsToGlobal(edge: number): boolean {
    const { dump } = this.analysis;
    return dump.edgeRole[edge] === EdgeRole.Internal && nameOfEdge(dump, edge) === 'global_object';
  }

  wordOpening(before: number, edge: number): Words | undefined {
    const { dump } = this.analysis;
    const isItem = dump.edgeRole[before] === EdgeRole.Variable && dump.edgeRole[edge] === EdgeRole.Element;
    return isItem && nameOfEdge(dump, before) === RUNNING_TASKS ? RUNNING_TASK : undefined;
  }

  word(link: Link): Words | undefined {
    const { dump } = this.analysis;
    const [first, last] = [link[0], link.at(-1)!];
    if (link.length === 1 && this.partOf(first.holder) === Part.Stack) return LOCAL_VARIABLE;
    if (link.length === 2 && this.partOf(last.holder) === Part.Table) return this.wordEntry(first.holder, last);
    if (link.length > 1 && this.isEvent(last)) return listenersFor(nameOfEdge(dump, last.edge));
    if (dump.edgeRole[last.edge] === EdgeRole.Hidden && classNameOf(dump, last.holder) === 'system / Context')
      return this.isInternal(dump.edgeTarget[last.edge]) ? undefined : BLOCK_VARIABLE;
    if (link.length > 1 && isProgramSlot(dump, last.edge)) return undefined;
    const name = nameOfEdge(dump, first.edge);
    if (TIMER_LINK.test(name) && classNameOf(dump, dump.edgeTarget[first.edge]) === 'Timeout') return TIMER;
    if (dump.edgeRole[first.edge] === EdgeRole.Shortcut)
      return SLOTS.get(name.replace(/^bound_argument_\d+$/, 'bindings'));
    return name === '__proto__' || !isProgramSlot(dump, first.edge) ? SLOTS.get(name) : undefined;
  }

  scriptOfAnonymous(node: number): string | undefined {
    const { dump } = this.analysis;
    if (!(dump.nodeFlags[node] & NodeFlag.Function) || nameOfNode(dump, node) !== '') return undefined;
    const scriptOrDebugInfo = this.internalField(this.internalField(node, /^shared$/), SCRIPT_FIELD);
    const script = this.internalField(scriptOrDebugInfo, SCRIPT_FIELD) ?? scriptOrDebugInfo;
    const name = this.internalField(script, /^name$/);
    return name !== undefined && dump.nodeFlags[name] & NodeFlag.Text ? nameOfNode(dump, name) : undefined;
  }

  private isInternal(node: number): boolean {
    return (this.analysis.dump.nodeFlags[node] & NodeFlag.Internal) !== 0;
  }

  private isEvent({ holder, edge }: Hop): boolean {
    const { dump } = this.analysis;
    const isProperty = dump.edgeRole[edge] === EdgeRole.Property;
    return isProperty && this.partOf(holder) === Part.Listeners && nameOfEdge(dump, edge) !== '__proto__';
  }

  /** A program may have an `_events` of its own, so the values have to look like listeners too. */
  private isListenerTable(node: number): boolean {
    const { dump, pathEdge } = this.analysis;
    const { firstEdge, edgeRole, edgeTarget, nodeFlags } = dump;
    if (dump.nodeClass[node] !== this.plainClass || firstEdge[node + 1] - firstEdge[node] >= DICTIONARY_SIZE)
      return false;
    if (edgeRole[pathEdge[node]] !== EdgeRole.Property || nameOfEdge(dump, pathEdge[node]) !== '_events') return false;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (!isProgramSlot(dump, edge) || nameOfEdge(dump, edge) === '__proto__') continue;
      const value = edgeTarget[edge];
      const listener = classNameOf(dump, value) === 'Array' ? this.firstElement(value) : value;
      // Streams fill theirs with undefined, which is one of the runtime's nodes.
      if (listener === undefined || !(nodeFlags[listener] & (NodeFlag.Function | NodeFlag.Internal))) return false;
    }
    return true;
  }

  private firstElement(array: number): number | undefined {
    const { firstEdge, edgeRole, edgeTarget } = this.analysis.dump;
    const at = edgeRole.subarray(firstEdge[array], firstEdge[array + 1]).indexOf(EdgeRole.Element);
    return at < 0 ? undefined : edgeTarget[firstEdge[array] + at];
  }

  private internalField(node: number | undefined, name: RegExp): number | undefined {
    if (node === undefined) return undefined;
    const { dump } = this.analysis;
    for (let edge = dump.firstEdge[node]; edge < dump.firstEdge[node + 1]; edge++) {
      if (dump.edgeRole[edge] === EdgeRole.Internal && name.test(nameOfEdge(dump, edge))) return dump.edgeTarget[edge];
    }
    return undefined;
  }

  /** An embedder's references are numbered like elements. V8 gives its nodes even ids, unless they have a wrapper. */
  private hasRealElements(node: number): boolean {
    const { dump } = this.analysis;
    const className = classNameOf(dump, node);
    return className === 'Array' || (dump.idLow[node] % 2 === 1 && !/^(Detached |<)/.test(className));
  }

  private partOf(node: number): Part {
    return (this.parts[node] ||= this.findPart(node));
  }

  private findPart(node: number): Part {
    const { dump } = this.analysis;
    if (dump.nodeFlags[node] & NodeFlag.Synthetic) return ROOT_GROUPS.get(nameOfNode(dump, node)) ?? Part.Other;
    if (!this.isInternal(node)) return this.isListenerTable(node) ? Part.Listeners : Part.Other;
    if (nameOfNode(dump, node) === 'system / PropertyCell') {
      const owners = this.holdersOf(node, Infinity).map(({ holder }) => this.ownerOfStore(holder));
      this.owners[node] = owners.find((owner) => owner !== NO_NODE) ?? NO_NODE;
      return this.owners[node] === NO_NODE ? Part.Other : Part.Cell;
    }
    this.owners[node] = this.ownerOfStore(node);
    if (this.owners[node] !== NO_NODE) return Part.Store;
    return this.holdersOf(node, MAX_HOLDERS).some((hop) => this.slotName(hop) === 'table') ? Part.Table : Part.Other;
  }

  /** A store that something else holds too would outlive its owner, so its edges count for themselves. */
  private ownerOfStore(node: number): number {
    const holders = this.holdersOf(node, MAX_HOLDERS);
    const name = holders.length === 1 ? this.slotName(holders[0]) : undefined;
    return name === 'elements' || name === 'properties' ? holders[0].holder : NO_NODE;
  }

  /** The name of an internal field of one of the program's objects. */
  private slotName({ holder, edge }: Hop): string | undefined {
    const { dump } = this.analysis;
    return dump.edgeRole[edge] === EdgeRole.Internal && !this.isInternal(holder) ? nameOfEdge(dump, edge) : undefined;
  }

  /** None, if there are more than `limit`. */
  private holdersOf(node: number, limit: number): Hop[] {
    const { dump, retainers } = this.analysis;
    const holders: Hop[] = [];
    for (let entry = retainers.first[node]; entry < retainers.first[node + 1]; entry++) {
      const edge = retainers.edge[entry];
      if (dump.edgeKind[edge] === EdgeKind.Weak || this.isPassing(retainers.holder[entry], edge)) continue;
      if (holders.push({ holder: retainers.holder[entry], edge }) > limit) return [];
    }
    return holders;
  }

  /**
   * An OrderedHashTable has three counts, then a power of two of buckets, then twice as many entries: a key, in a Map a
   * value, and a link. With the collection's four words and the table's header of two, its size gives the layout.
   */
  private wordEntry(collection: number, { holder: table, edge }: Hop): Words {
    const { dump } = this.analysis;
    const bytes = dump.shallowSize[collection] + dump.shallowSize[table];
    const slot = Number(nameOfEdge(dump, edge));
    for (const wordSize of [8, 4]) {
      const words = bytes / wordSize - 9;
      if (Number.isInteger(Math.log2(words / 5))) return SET_MEMBER;
      if (!Number.isInteger(Math.log2(words / 7))) continue;
      const column = (slot - 3 - words / 7) % 3;
      if (column === 0) return MAP_KEY;
      const hasKey = edge > dump.firstEdge[table] && nameOfEdge(dump, edge - 1) === String(slot - 1);
      if (column === 1) return mapValue(hasKey ? labelOf(dump, dump.edgeTarget[edge - 1]) : undefined);
    }
    return ENTRY;
  }
}
