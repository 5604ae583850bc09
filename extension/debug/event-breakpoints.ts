// "Break on GC Event…": a picker that adds a `gc:NAME` function breakpoint.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { debug, FunctionBreakpoint, window, type QuickPickItem } from 'vscode';
import { DEBUG_TYPE } from '../../protocol/adapter';
import type { Adapters } from './adapters';
import type { Run } from './run';

const TITLE = 'Break on GC Event';
const CONFIRMATION_MS = 5000;

interface EventChoice extends QuickPickItem {
  readonly conditionHelp?: string;
}

export async function breakOnEvent(adapters: Adapters, run: Run | undefined): Promise<void> {
  const event = await window.showQuickPick(run ? eventsOfRun(run) : eventsOfEveryRun(adapters), {
    title: TITLE,
    placeHolder: 'The kind of event',
    matchOnDescription: true,
  });
  if (!event) return;
  const condition = await window.showInputBox({
    title: `${TITLE}: ${event.label}`,
    placeHolder: 'A condition, or nothing to stop every time',
    prompt: event.conditionHelp,
  });
  if (condition === undefined) return;

  // A name has one function breakpoint, so the new one replaces the old.
  const name = `gc:${event.label}`;
  debug.removeBreakpoints(
    debug.breakpoints.filter((old) => old instanceof FunctionBreakpoint && old.functionName === name),
  );
  debug.addBreakpoints([new FunctionBreakpoint(name, true, condition.trim() || undefined)]);
  // In the Breakpoints view it comes after every filter, which is often out of sight.
  window.setStatusBarMessage(`Added the breakpoint ${name}`, CONFIRMATION_MS);
}

async function eventsOfRun(run: Run): Promise<EventChoice[]> {
  const { events } = await run.ask('tricolor/events', {});
  return events.map(({ name, description, fields }) => ({
    label: name,
    description,
    conditionHelp: fields.length > 0 ? `A condition can use ${fields.join(', ')}.` : undefined,
  }));
}

/** With no run to ask, an adapter started for the purpose lists the events as its exception filters. */
async function eventsOfEveryRun(adapters: Adapters): Promise<EventChoice[]> {
  const adapter = adapters.start();
  try {
    const capabilities = await new Promise<DebugProtocol.Capabilities | undefined>((resolve, reject) => {
      adapter.onDidSendMessage(({ command, success, body }: Partial<DebugProtocol.InitializeResponse>) => {
        if (command !== 'initialize') return;
        if (success) resolve(body);
        else reject(new Error('The debug adapter did not start.'));
      });
      const conventions = { adapterID: DEBUG_TYPE, pathFormat: 'path' };
      adapter.handleMessage({ seq: 1, type: 'request', command: 'initialize', arguments: conventions });
    });
    return (capabilities?.exceptionBreakpointFilters ?? []).map(({ filter, description, conditionDescription }) => ({
      label: filter,
      description,
      conditionHelp: conditionDescription,
    }));
  } finally {
    adapter.dispose();
  }
}
