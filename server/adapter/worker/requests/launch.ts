import path from 'node:path';
import * as v from 'valibot';
import { foldName } from '../../../../core/options/option';
import { COLLECTOR, namesFile } from '../../../../core/options/table';
import { loadAfresh, readFlags } from '../../../own/load';
import { readArguments, RequestError } from '../../arguments';
import { Client, CONVENTIONS } from '../../client';
import type { Debugger } from '../debugger';
import { loadScript } from '../script';
import { handler, type Handlers } from './handler';
import { announceResumption } from './stepping';

const LAUNCH = v.looseObject({
  program: v.pipe(v.string(), v.nonEmpty('expected the path of a script')),
  schedule: v.optional(v.pipe(v.string(), v.nonEmpty('expected the path of a schedule'))),
  cwd: v.optional(v.string(), '.'),
  stopOnEntry: v.optional(v.boolean(), false),
  noDebug: v.optional(v.boolean(), false),
});

/** What editors put in any launch configuration, beside names that start with two underscores. */
const EDITOR_ATTRIBUTES = new Set([
  ...['type', 'request', 'name', 'presentation', 'preLaunchTask', 'postDebugTask', 'preRestartTask', 'postRestartTask'],
  ...['internalConsoleOptions', 'console', 'debugServer', 'serverReadyAction', 'suppressMultipleSessionWarning'],
  ...['windows', 'osx', 'linux'],
]);

function launch(state: Debugger, command: string, args: unknown): void {
  const { program, schedule, cwd, stopOnEntry, noDebug, ...rest } = readArguments(command, LAUNCH, args);
  const options = Object.entries(rest).filter(([name]) => !EDITOR_ATTRIBUTES.has(name) && !name.startsWith('__'));
  const resolve = (given: string): string => path.resolve(state.client.readPath(cwd), state.client.readPath(given));
  const anchored = options.map(([name, value]) =>
    foldName(name) === COLLECTOR.name && namesFile(value) ? [name, resolve(value.trim())] : [name, value],
  );
  loadAfresh({ forDebugger: !noDebug, log: (line) => state.output.writeLine('console', line) });
  const script = loadScript(
    resolve(program),
    schedule && resolve(schedule),
    readFlags(Object.fromEntries(anchored)),
    state.output,
  );
  state.launch(script, noDebug, stopOnEntry);
  state.launchArguments = args;
}

/** The run starts once both `launch` and `configurationDone` have come, in either order. */
export const LAUNCH_REQUESTS: Handlers = {
  initialize: handler(CONVENTIONS.entries, (state, conventions) => {
    state.client = new Client(conventions);
    state.jobs.reports = conventions.supportsProgressReporting;
  }),
  launch(state, command, args) {
    if (state.execution) throw new RequestError('A script has been launched already.');
    launch(state, command, args);
  },
  restart: handler({ arguments: v.optional(v.unknown()) }, (state, args) => {
    const { stop } = state.launched;
    launch(state, 'restart', args.arguments ?? state.launchArguments);
    announceResumption(state, stop);
  }),
  configurationDone: handler({}, (state) => {
    state.configured = true;
  }),
};
