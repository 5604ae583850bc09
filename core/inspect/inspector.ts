import {
  type BlockDetail,
  type BlockSummary,
  CELL_STATES,
  type CellDetail,
  type CellSummary,
  type Forwarding,
  type HeapOverview,
  type Liveness,
  type PathLink,
  type SourcePlace,
} from '../../protocol/heap';
import type { BlockView, HeapView } from '../collectors/view';
import { EdgeKind } from '../graph/object-graph';
import { type Address, formatBytes, hex, WORD_BYTES } from '../heap/address';
import type { Span } from '../language/diagnostic';
import type { Machine } from '../machine/machine';
import type { Root } from '../machine/roots';
import { HEAP } from '../options/common';
import { valueOf } from '../options/option';
import { CellStates } from './cell-states';
import { type Cell, cellContaining, cellOf } from './cells';
import { explainDifference } from './difference';
import { describeForwarding } from './forwarding';
import { ObjectInfo } from './object-info';
import { type Path, Reachability } from './reachability';
import { withWeakCaveats } from './weak-caveats';
import { WeakView } from './weak-view';
import { decodeWord } from './words';

/** A question about something that is not there. The message is for the user. */
export class InspectionError extends Error {}

const MAX_BLOCKS = 1024;
const MAX_WORDS = 256;
/** A long path keeps this many links at each end. */
const PATH_ENDS = 6;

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
  private states: CellStates | undefined = undefined;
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
    return this.states ?? this.before;
  }

  /** The caller adds what only it knows: the title, and why the run stopped. */
  overview(): Omit<HeapOverview, 'title'> {
    const { definition, cycles, clock, counts, settings, host, collector } = this.machine;
    const weakPhase = this.machine.weak.phaseOf(this.machine.scheduler.running);
    const heap = valueOf(HEAP, settings);
    const done = cycles.completed === 0 ? 'no collection yet' : `after ${collectionName(this.machine)}`;
    return {
      status: `${definition.name} · ${cycles.isRunning ? collectionName(this.machine) : done}`,
      // A weak phase shows after the collector's own, within which it runs.
      phases: definition.phases.flatMap((phase) => (weakPhase && phase === cycles.phase ? [phase, weakPhase] : phase)),
      phase: (weakPhase ?? cycles.phase)?.name,
      facts: [
        { name: 'heap', value: `${formatBytes(heap - host.budget.freeBytes)} of ${formatBytes(heap)}` },
        ...this.view.facts(),
        { name: 'allocations', value: `${counts.allocations}` },
        { name: 'clock', value: `${clock.now}`, note: 'Calls, loop iterations and units of collector work so far.' },
      ],
      spaces: this.view
        .spaces()
        .map(({ name, upstream, blocks }) => ({ id: name, name, upstream, blockCount: blocks.length })),
      counts: this.currentStates().counts,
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
    const space = this.view.spaces().find(({ name }) => name === spaceId);
    if (space === undefined) throw new InspectionError(`There is no space called ${spaceId}.`);
    const addresses = space.blocks.slice(start, start + Math.min(count, MAX_BLOCKS));
    return addresses.map((address) => this.summarizeBlock(this.blockAt(address)));
  }

  block(address: Address): BlockDetail {
    const block = this.blockAt(address);
    const before = this.before?.of(block);
    return {
      ...this.summarizeBlock(block),
      ...block.detail(),
      space: this.view.spaces().find(({ blocks }) => blocks.includes(block.address))!.name,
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
      allocatedAt: this.placeOf(this.objectAt(cell.address)?.site.span),
      facts: cell.block.cellFacts(cell.index),
      wordCount,
      words: Array.from({ length }, (_, index) => decodeWord(this.machine, cell, firstWord + index)),
    };
  }

  liveness(address: Address): Liveness {
    const cell = this.cellAt(address);
    const object = this.objectAt(cell.address);
    const verdict = this.view.explain(cell.address);
    const path = this.reachability.pathTo(object?.current ?? cell.address);
    return {
      cell: this.summarizeCell(cell),
      block: hex(cell.block.address),
      allocatedAt: this.placeOf(object?.site.span),
      verdict,
      reachable: path?.strength === EdgeKind.Strong,
      path: path === undefined ? [] : this.describePath(path),
      difference: explainDifference(this.machine, object, verdict, path),
    };
  }

  forwarding(address: Address): Forwarding {
    const object = this.objectAt(this.cellAt(address).address);
    if (object === undefined) throw new InspectionError(`The cell at ${hex(address)} holds no object.`);
    return describeForwarding(this.machine, this.view, this.reachability, object);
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

  private currentStates(): CellStates {
    return (this.states ??= new CellStates(this.view));
  }

  private summarizeBlock(block: BlockView): BlockSummary {
    const states = this.currentStates().of(block);
    const changed = this.before?.of(block).filter((state, index) => state !== states[index]).length ?? 0;
    const id = hex(block.address);
    const last = block.cellCount - 1;
    const hasTail = last > 0 && block.cellState(last) === 'free' && block.cellBytes(last) > block.cellBytes(last - 1);
    const tail = hasTail && { tailBytes: block.cellBytes(last) };
    return { id, address: id, bytes: block.bytes, label: block.label, states: states.join(''), changed, ...tail };
  }

  private summarizeCell({ block, index, address, bytes }: Cell, before = this.before?.of(block)): CellSummary {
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

  private describePath({ root, origin, objects }: Path): PathLink[] {
    const link = (index: number): PathLink => {
      const { address, slot } = objects[index];
      const target = { cell: hex(address), object: this.objectAt(address)!.label };
      if (index > 0) return { ...target, via: `.${this.objectAt(objects[index - 1].address)!.reference(slot).name}` };
      return { ...target, via: origin, place: this.placeOf(root && this.spanOf(root)) };
    };
    const skipped = objects.length - 2 * PATH_ENDS;
    if (skipped < 2) return objects.map((_, index) => link(index));
    const ends = Array.from({ length: 2 * PATH_ENDS }, (_, index) => link(index < PATH_ENDS ? index : index + skipped));
    return ends.with(PATH_ENDS, { ...ends[PATH_ENDS], skipped });
  }

  private spanOf({ frame, slot, isQueued }: Root): Span | undefined {
    const { program } = this.machine;
    if (isQueued) return undefined;
    return frame === undefined ? program.globals[slot].span : (frame.fn.variables[slot] ?? program.code[frame.pc]).span;
  }

  private placeOf(span: Span | undefined): SourcePlace | undefined {
    return span && { path: this.scriptPath, line: span.line, column: span.column };
  }
}
