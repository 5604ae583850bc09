import type { Decoded, LayoutList } from '../../protocol/decode';
import type { SourcePlace } from '../../protocol/heap';
import { PANEL_COMMANDS, type PanelReply, type PanelRequest } from '../../protocol/webview';
import type { Gallery } from '../gallery';
import type { OpenHeap } from '../heap-focus';
import { messageOf } from '../message';

/** What a panel may reach. */
interface PanelHost {
  readonly heap: Pick<OpenHeap, 'shown' | 'request' | 'select'> | undefined;
  reveal(place: SourcePlace): Promise<void>;
  debug(): Promise<void>;
  runCommand(name: string, argument: unknown): PromiseLike<unknown>;
  readonly decoder: { layouts(): Promise<LayoutList>; decode(layout: string, text: string): Promise<Decoded> };
  readonly gallery: Pick<Gallery, 'faults' | 'act'>;
}

/** Never rejects: a panel that asks always hears back. */
export async function answer(request: PanelRequest, host: PanelHost): Promise<PanelReply> {
  try {
    return { kind: 'result', id: request.id, result: (await resultOf(request, host)) ?? {} };
  } catch (error) {
    return { kind: 'error', id: request.id, message: messageOf(error) };
  }
}

function resultOf(request: PanelRequest, host: PanelHost): unknown {
  if (request.name === 'reveal') return host.reveal(request.args);
  if (request.name === 'debug') return host.debug();
  if (request.heap !== undefined && request.heap !== host.heap?.shown.id) throw new Error('Another run has the focus.');
  if (request.name === 'command') {
    const { name, argument } = request.args;
    if (!PANEL_COMMANDS.includes(name)) throw new Error(`A panel cannot run the command ${name}.`);
    return host.runCommand(`tricolor.${name}`, argument);
  }
  if (request.name === 'layouts') return host.decoder.layouts();
  if (request.name === 'decode') return host.decoder.decode(request.args.layout, request.args.text);
  if (request.name === 'faults') return host.gallery.faults();
  if (request.name === 'useFault') return host.gallery.act(request.args.name, request.args.action);
  if (!host.heap) throw new Error('No heap is open.');
  if (request.name === 'select') return host.heap.select(request.args);
  return host.heap.request(request.name, request.args);
}
