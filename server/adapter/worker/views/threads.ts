import type { DebugProtocol } from '@vscode/debugprotocol';
import type { Machine } from '../../../../core/machine/machine';
import type { Thread } from '../../../../core/machine/threads';
import { RequestError } from '../../arguments';

/** Clients take only positive ids. The script's threads count from 1, and the collector's from just above this. */
const COLLECTOR_IDS = 1_000_000_000;

export function clientThreadId(id: number): number {
  return id >= 0 ? id + 1 : COLLECTOR_IDS - id;
}

export function machineThreadId(clientId: number): number {
  return clientId > COLLECTOR_IDS ? COLLECTOR_IDS - clientId : clientId - 1;
}

export function threadFor(machine: Machine, clientId: number): Thread {
  const thread = machine.scheduler.threads.find(({ id }) => clientThreadId(id) === clientId);
  if (thread === undefined) throw new RequestError(`There is no thread with the id ${clientId}.`);
  return thread;
}

/** While the run goes on, a wait would be out of date before anyone read it. */
export function describeThreads(machine: Machine, paused: boolean): DebugProtocol.Thread[] {
  return machine.scheduler.threads.map((thread) => {
    const wait = paused && thread.kind === 'script' && machine.scheduler.describeWait(thread);
    return { id: clientThreadId(thread.id), name: machine.threadName(thread.id) + (wait ? ` (waiting ${wait})` : '') };
  });
}
