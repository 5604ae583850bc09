import type { DebugProtocol } from '@vscode/debugprotocol';
import { EVENT_KINDS, type EventKind } from '../../core/machine/events';
import { fieldsOf } from '../../core/query/event-fields';

export const VIOLATION = 'violation';

/** Editors read the filters before a launch names a collector, so the list is the same for all. */
export const FILTERS: readonly EventKind[] = [
  ...EVENT_KINDS,
  { name: VIOLATION, description: 'A heap invariant is broken' },
];
export const DEFAULT_FILTERS: readonly string[] = ['phase', 'exit', VIOLATION];

export const CAPABILITIES: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsFunctionBreakpoints: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsBreakpointLocationsRequest: true,
  supportsEvaluateForHovers: true,
  supportsExceptionInfoRequest: true,
  supportsExceptionFilterOptions: true,
  supportsDelayedStackTraceLoading: true,
  supportsTerminateRequest: true,
  supportsStepBack: true,
  supportsRestartRequest: true,
  supportsCancelRequest: true,
  supportsDataBreakpoints: true,
  supportsDataBreakpointBytes: true,
  supportsReadMemoryRequest: true,
  supportsCompletionsRequest: true,
  completionTriggerCharacters: ['.', '"'],
  exceptionBreakpointFilters: FILTERS.map(({ name, description }) => ({
    filter: name,
    label: `GC: ${name}`,
    description,
    default: DEFAULT_FILTERS.includes(name),
    supportsCondition: true,
    conditionDescription: `A condition can use ${fieldsOf(name).join(', ')}.`,
  })),
};
