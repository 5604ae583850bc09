// "Break on GC Event…": a picker that adds a `gc:NAME` function breakpoint.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { type QuickPickItem, window } from 'vscode';
import { type CustomRequests, DEBUG_TYPE } from '../../protocol/adapter';
import type { ConditionCheck } from '../../protocol/things';
import { scriptInView } from '../scripts';
import type { AdapterProcess } from './adapter-process';
import type { Adapters } from './adapters';
import { addBreakpoint } from './condition-box';
import type { Run } from './run';

const TITLE = 'Break on GC Event';

type Ask = <Body>(command: string, args: object) => Promise<Body>;

export async function breakOnEvent(adapters: Adapters, run: Run | undefined): Promise<void> {
  if (run) {
    const ask: Ask = async (command, args) => run.session.customRequest(command, args);
    return pickEvent(eventsOfScript(ask), ask, true);
  }
  const adapter = adapters.start();
  try {
    const ask = askerOf(adapter);
    await pickEvent(eventsWithNoRun(ask), ask, false);
  } finally {
    adapter.dispose();
  }
}

async function pickEvent(events: Promise<QuickPickItem[]>, ask: Ask, isCertain: boolean): Promise<void> {
  const options = { title: TITLE, placeHolder: 'The kind of event', matchOnDescription: true };
  const event = await window.showQuickPick(events, options);
  if (!event) return;
  const name = `gc:${event.label}`;
  const check = (text: string): Promise<ConditionCheck> => ask('tricolor/checkCondition', { name, text });
  await addBreakpoint({ title: `${TITLE}: ${event.label}`, name, isCertain, check });
}

async function eventsOfScript(ask: Ask): Promise<QuickPickItem[]> {
  const { events } = await ask<CustomRequests['tricolor/events']['result']>('tricolor/events', {});
  return events.map(({ name, description }) => ({ label: name, description }));
}

/** The adapter loads the script in view, and never runs it. If there is none that loads, its filters are the events. */
async function eventsWithNoRun(ask: Ask): Promise<QuickPickItem[]> {
  const { exceptionBreakpointFilters = [] } = await ask<DebugProtocol.Capabilities>('initialize', {
    adapterID: DEBUG_TYPE,
  });
  return ask('launch', { program: scriptInView()?.uri.fsPath }).then(
    () => eventsOfScript(ask),
    () => exceptionBreakpointFilters.map(({ filter, description }) => ({ label: filter, description })),
  );
}

function askerOf(adapter: AdapterProcess): Ask {
  let requests = 0;
  return (command, args) =>
    new Promise((resolve, reject) => {
      const seq = ++requests;
      const listener = adapter.onDidSendMessage((reply: Partial<DebugProtocol.Response>) => {
        if (reply.request_seq !== seq) return;
        listener.dispose();
        if (reply.success) resolve(reply.body);
        else reject(new Error(reply.message));
      });
      adapter.handleMessage({ seq, type: 'request', command, arguments: args });
    });
}
