import type { Handlers } from './handler';

export const GRAPH_REQUESTS: Handlers = {};
