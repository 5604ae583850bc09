import type { Handlers } from './handler';

export const SITE_REQUESTS: Handlers = {};
