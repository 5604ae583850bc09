import type { Handlers } from './handler';

export const THING_REQUESTS: Handlers = {};
