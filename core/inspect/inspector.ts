import {
  type BlockDetail,
  type BlockSummary,
  CELL_STATES,
  type CellDetail,
  type CellSummary,
  type CellVerdict,
  type Forwarding,
  type HeapOverview,
  type Liveness,
  type SourcePlace,
} from '../../protocol/heap';
import type { BlockView, Explanation, HeapView, SpaceView } from '../collectors/view';
import { EdgeKind } from '../graph/object-graph';
import { type Address, formatBytes, hex, MB, WORD_BYTES } from '../heap/address';
import type { Machine } from '../machine/machine';
import { HEAP } from '../options/common';
import { valueOf } from '../options/option';
import { CellStates } from './cell-states';
import { bytesInUse, type Cell, cellContaining, cellOf } from './cells';
import { explainDifference } from './difference';
import { describeForwarding, mayHaveMoved } from './forwarding';
import { ObjectInfo } from './object-info';
import { pathLinks, placeOf } from './path-links';
import { Reachability } from './reachability';
import { withWeakCaveats } from './weak-caveats';
import { WeakView } from './weak-view';
import { decodeWord } from './words';
import { finish, finishesWithin, type Work } from '../work';

/** A question about something that is not there. The message is for the user. */
export class InspectionError extends Error {}

const MAX_BLOCKS = 1024;
const MAX_WORDS = 256;
/** Up to this much in use, the overview waits for the legend's counts. */
const SMALL_HEAP_BYTES = 8 * MB;
/** How much tracing a verdict in such a heap waits for. */
const QUICK_YIELDS = 16;

const ZERO = '0'.charCodeAt(0);
const ascii = new TextDecoder();

/** The collection in progress, or else the last. Without generations "full" says nothing, or means a last resort. */
export function collectionName({ definition, cycles }: Machine): string {
  return `${definition.generational ? `${cycles.scope} ` : ''}collection ${cycles.number}`;
}

/**
 * Answers questions about a paused machine, which must keep identities. It changes nothing, and is good for one stop.
 * The id of a cell or a block is its address, as `hex` writes it.
 */
export class Inspector {
  readonly view: HeapView;
  readonly weak: WeakView;
  private digits = new Uint8Array();
  private listed: SpaceView[] | undefined = undefined;
  private judged: CellStates | undefined = undefined;
  private traced: Reachability | undefined = undefined;

  /** `before` is the `shown` of the last stop's inspector. */
  constructor(
    readonly machine: Machine,
    private readonly scriptPath: string,
    private readonly before?: CellStates,
  ) {
    this.view = withWeakCaveats(machine, machine.collector.view());
    this.weak = new WeakView(machine, this.view);
  }

  /** The cells' states when the heap was last shown. */
  get shown(): CellStates | undefined {
    return this.judged ?? this.before;
  }

  /** The caller adds what only it knows: the title, and why the run stopped. */
  overview(): Omit<HeapOverview, 'title'> {
    const { definition, cycles, clock, counts, settings, collector } = this.machine;
    const weakPhase = this.machine.weak.phaseOf(this.machine.scheduler.running);
    const heap = valueOf(HEAP, settings);
    const done = cycles.completed === 0 ? 'no collection yet' : `after ${collectionName(this.machine)}`;
    return {
      status: `${definition.name} · ${cycles.isRunning ? collectionName(this.machine) : done}`,
      // A weak phase shows after the collector's own, within which it runs.
      phases: definition.phases.flatMap((phase) => (weakPhase && phase === cycles.phase ? [phase, weakPhase] : phase)),
      phase: (weakPhase ?? cycles.phase)?.name,
      facts: [
        { name: 'heap', value: `${formatBytes(bytesInUse(this.machine))} of ${formatBytes(heap)}` },
        ...this.view.facts(),
        { name: 'allocations', value: `${counts.allocations}` },
        { name: 'clock', value: `${clock.now}`, note: 'Calls, loop iterations and units of collector work so far.' },
      ],
      spaces: this.spaces.map(({ name, upstream, blocks }) => ({
        id: name,
        name,
        upstream,
        blockCount: blocks.length,
      })),
      states: this.view.states,
      counts: this.states.isCounted ? finish(this.states.count()) : undefined,
      capabilities: [
        'blocks',
        'bits',
        'verdicts',
        'reachability',
        'weak',
        ...(collector.headerWords ? ['forwarding' as const] : []),
      ],
    };
  }

  blocks(spaceId: string, start: number, count: number): BlockSummary[] {
    const space = this.spaces.find(({ name }) => name === spaceId);
    if (space === undefined) throw new InspectionError(`There is no space called ${spaceId}.`);
    const addresses = space.blocks.slice(start, start + Math.min(count, MAX_BLOCKS));
    return addresses.map((address) => this.summarizeBlock(this.blockAt(address)));
  }

  block(address: Address): BlockDetail {
    const block = this.blockAt(address);
    const before = this.before?.formerly(block);
    return {
      ...this.summarizeBlock(block),
      ...block.detail(),
      space: this.spaces.find(({ blocks }) => blocks.includes(block.address))!.name,
      cells: Array.from({ length: block.cellCount }, (_, index) => this.summarizeCell(cellOf(block, index), before)),
    };
  }

  cell(address: Address, firstWord = 0, count = MAX_WORDS): CellDetail {
    const cell = this.cellAt(address);
    const wordCount = cell.bytes / WORD_BYTES;
    const length = Math.max(0, Math.min(count, MAX_WORDS, wordCount - firstWord));
    return {
      ...this.summarizeCell(cell),
      block: hex(cell.block.address),
      allocatedAt: this.allocatedAt(this.objectAt(cell.address)),
      facts: cell.block.cellFacts(cell.index),
      wordCount,
      words: Array.from({ length }, (_, index) => decodeWord(this.machine, cell, firstWord + index)),
    };
  }

  /** The collector's side of `liveness`, and the rest too if that takes next to no time. */
  verdict(address: Address): CellVerdict | Liveness {
    const isQuick = finishesWithin(this.prepareLiveness(address), this.isSmall ? QUICK_YIELDS : 0);
    return isQuick ? this.liveness(address) : this.judge(address);
  }

  liveness(address: Address): Liveness {
    const judged = this.judge(address);
    const object = this.objectAt(this.cellAt(address).address);
    const path = object && this.reachability.pathTo(object.current);
    return {
      ...judged,
      reachable: path?.strength === EdgeKind.Strong,
      path: path === undefined ? [] : pathLinks(this.machine, this.scriptPath, path),
      difference: explainDifference(this.machine, object, judged.verdict, path),
    };
  }

  /** The long part of `liveness`, for a caller that has other things to do meanwhile. */
  *prepareLiveness(address: Address): Work {
    const object = this.objectAt(this.cellAt(address).address);
    if (object !== undefined) yield* this.reachability.searchFor(object.current);
  }

  forwarding(address: Address): Forwarding {
    const object = this.objectAt(this.cellAt(address).address);
    if (object === undefined) throw new InspectionError(`The cell at ${hex(address)} holds no object.`);
    return describeForwarding(this.machine, this.view, this.reachability, object);
  }

  /** The long part of `forwarding`. */
  *prepareForwarding(address: Address): Work {
    const object = this.objectAt(this.cellAt(address).address);
    if (object !== undefined && mayHaveMoved(this.machine, object.id)) yield* this.reachability.traceAll();
  }

  /** A small heap is judged whole, so that the next stop knows of every change. */
  get states(): CellStates {
    if (this.judged !== undefined) return this.judged;
    this.judged = new CellStates(this.view, ([] as Address[]).concat(...this.spaces.map(({ blocks }) => blocks)));
    if (this.isSmall) finish(this.judged.count());
    return this.judged;
  }

  get reachability(): Reachability {
    return (this.traced ??= new Reachability(this.machine, this.view));
  }

  objectAt(address: Address): ObjectInfo | undefined {
    return ObjectInfo.at(this.machine, address);
  }

  /** The cell that the address falls in. */
  cellAt(address: Address): Cell {
    const cell = cellContaining(this.view, address);
    if (cell !== undefined) return cell;
    throw new InspectionError(`${hex(address)} is not live. ${this.view.explain(address).reason}`);
  }

  private blockAt(address: Address): BlockView {
    const block = this.view.blockContaining(address);
    if (block === undefined) throw new InspectionError(`There is no block at ${hex(address)} now.`);
    return block;
  }

  private get isSmall(): boolean {
    return bytesInUse(this.machine) <= SMALL_HEAP_BYTES;
  }

  private get spaces(): SpaceView[] {
    return (this.listed ??= this.view.spaces());
  }

  private judge(address: Address): CellVerdict & { verdict: Explanation } {
    const cell = this.cellAt(address);
    return {
      cell: this.summarizeCell(cell),
      block: hex(cell.block.address),
      allocatedAt: this.allocatedAt(this.objectAt(cell.address)),
      verdict: this.view.explain(cell.address),
    };
  }

  private summarizeBlock(block: BlockView): BlockSummary {
    const states = this.states.of(block);
    const before = this.before?.formerly(block) ?? states;
    if (this.digits.length < states.length) this.digits = new Uint8Array(2 * states.length);
    const digits = this.digits.subarray(0, states.length);
    let changed = 0;
    for (let index = 0; index < states.length; index++) {
      digits[index] = ZERO + states[index];
      if (before[index] !== states[index]) changed++;
    }
    const id = hex(block.address);
    const last = block.cellCount - 1;
    const hasTail = last > 0 && block.cellState(last) === 'free' && block.cellBytes(last) > block.cellBytes(last - 1);
    const tail = hasTail && { tailBytes: block.cellBytes(last) };
    return { id, address: id, bytes: block.bytes, label: block.label, states: ascii.decode(digits), changed, ...tail };
  }

  private summarizeCell({ block, index, address, bytes }: Cell, before = this.before?.formerly(block)): CellSummary {
    const state = block.cellState(index);
    const was = before && CELL_STATES[before[index]] !== state ? CELL_STATES[before[index]] : undefined;
    const id = hex(address);
    return {
      id,
      address: id,
      offset: address - block.address,
      bytes,
      state,
      was,
      object: this.objectAt(address)?.label,
    };
  }

  private allocatedAt(object: ObjectInfo | undefined): SourcePlace | undefined {
    return object && placeOf(this.scriptPath, object.site.span);
  }
}
