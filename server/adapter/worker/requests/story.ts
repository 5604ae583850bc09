import type { Handlers } from './handler';

export const STORY_REQUESTS: Handlers = {};
