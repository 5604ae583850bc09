// What the panels and the inline verdicts ask.
import path from 'node:path';
import * as v from 'valibot';
import { hex } from '../../../../core/heap/address';
import { recallMoves } from '../../../../core/history/recall-moves';
import type { Work } from '../../../../core/work';
import type { CustomRequests } from '../../../../protocol/adapter';
import type { InspectionRequests } from '../../../../protocol/heap';
import { address, integer, natural, RequestError } from '../../arguments';
import { afterTracing, Deferred } from '../backlog';
import { focusOf } from '../views/focus';
import { inlineVerdicts } from '../views/inline-verdicts';
import { findTarget } from './evaluate';
import { type Handler, handler } from './handler';

type Name = `tricolor/${keyof InspectionRequests | 'inlineVerdicts'}`;

const MAX_WEAK_ENTRIES = 4096;

export const HEAP_REQUESTS: { readonly [Each in Name]: Handler<CustomRequests[Each]['result']> } = {
  'tricolor/overview': handler({}, ({ stop, launched }) => {
    const overview = stop.inspector.overview();
    return {
      ...overview,
      capabilities: [...overview.capabilities, ...(launched.script.replay ? (['lanes'] as const) : [])],
      title: path.basename(stop.path),
      stop: stop.cause.sentence,
      focus: focusOf(stop),
    };
  }),

  'tricolor/counts': handler({}, ({ stop }) => new Deferred(stop.inspector.states.count())),

  'tricolor/blocks': handler({ space: v.string(), start: natural, count: natural }, ({ stop }, args) => ({
    blocks: stop.inspector.blocks(args.space, args.start, args.count),
  })),

  'tricolor/block': handler({ block: address }, ({ stop }, { block }) => stop.inspector.block(block)),

  'tricolor/cell': handler(
    { cell: address, firstWord: v.optional(natural), wordCount: v.optional(natural) },
    ({ stop }, { cell, firstWord, wordCount }) => stop.inspector.cell(cell, firstWord, wordCount),
  ),

  'tricolor/verdict': handler({ cell: address }, ({ stop }, { cell }) => stop.inspector.verdict(cell)),

  'tricolor/liveness': handler({ cell: address }, ({ stop: { inspector } }, { cell }) =>
    afterTracing(inspector.prepareLiveness(cell), () => inspector.liveness(cell)),
  ),

  'tricolor/forwarding': handler({ cell: address }, ({ stop: { inspector }, launched }, { cell }) => {
    function* prepare(): Work {
      yield* recallMoves(launched.player);
      yield* inspector.prepareForwarding(cell);
    }
    return afterTracing(prepare(), () => inspector.forwarding(cell));
  }),

  'tricolor/weakPhases': handler({}, ({ stop: { inspector } }) => ({
    status: inspector.weak.status(),
    phases: inspector.weak.phases(),
  })),

  'tricolor/weakEntries': handler({ phase: v.string(), start: natural, count: natural }, ({ stop }, args) => {
    const phase = stop.machine.weak.phaseNames.find((name) => name === args.phase);
    if (phase === undefined) throw new RequestError(`There is no weak phase called ${args.phase}.`);
    return { entries: stop.inspector.weak.entries(phase, args.start, Math.min(args.count, MAX_WEAK_ENTRIES)) };
  }),

  'tricolor/find': handler({ text: v.string() }, ({ stop }, { text }) => {
    const { address, freedId } = findTarget(stop, text, stop.scriptFrame());
    const cell = stop.inspector.cellAt(address);
    const successor = freedId !== undefined && stop.inspector.objectAt(cell.address);
    if (successor) throw new RequestError(`#${freedId} has been freed, and its cell now holds ${successor.label}.`);
    return { cell: hex(cell.address), block: hex(cell.block.address) };
  }),

  'tricolor/inlineVerdicts': handler({ frameId: v.optional(integer) }, ({ stop }, { frameId }) => ({
    verdicts: inlineVerdicts(stop, stop.scriptFrame(frameId)),
  })),
};
