import type { Handlers } from './handler';

export const TIMELINE_REQUESTS: Handlers = {};
