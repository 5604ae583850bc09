// "Break on GC Event…": a picker that adds a `gc:NAME` function breakpoint.
import { spawn } from 'node:child_process';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { debug, FunctionBreakpoint, window, type ExtensionContext, type QuickPickItem } from 'vscode';
import { StreamMessageReader, StreamMessageWriter } from 'vscode-languageclient/node';
import { DEBUG_TYPE } from '../../protocol/adapter';
import { adapterExecutable } from './launch';
import type { Run } from './run';

const TITLE = 'Break on GC Event';
const CONFIRMATION_MS = 5000;

interface EventChoice extends QuickPickItem {
  readonly conditionHelp?: string;
}

export async function breakOnEvent(context: ExtensionContext, run: Run | undefined): Promise<void> {
  const event = await window.showQuickPick(run ? eventsOfRun(run) : eventsOfEveryRun(context), {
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
async function eventsOfEveryRun(context: ExtensionContext): Promise<EventChoice[]> {
  const { command, args, options } = adapterExecutable(context);
  const adapter = spawn(command, args, { env: { ...process.env, ...options?.env } });
  try {
    const capabilities = await new Promise<DebugProtocol.Capabilities | undefined>((resolve, reject) => {
      adapter.on('error', reject);
      adapter.on('exit', () => reject(new Error('The debug adapter did not start.')));
      // DAP frames its messages as LSP does.
      new StreamMessageReader(adapter.stdout).listen((message) => {
        const reply = message as Partial<DebugProtocol.InitializeResponse>;
        if (reply.command === 'initialize') resolve(reply.body);
      });
      const request = { seq: 1, type: 'request', command: 'initialize' };
      const initialize = { ...request, jsonrpc: '2.0', arguments: { adapterID: DEBUG_TYPE, pathFormat: 'path' } };
      new StreamMessageWriter(adapter.stdin).write(initialize).catch(reject);
    });
    return (capabilities?.exceptionBreakpointFilters ?? []).map(({ filter, description, conditionDescription }) => ({
      label: filter,
      description,
      conditionHelp: conditionDescription,
    }));
  } finally {
    adapter.kill();
  }
}
