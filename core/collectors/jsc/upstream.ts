import type { Upstream } from '../../../protocol/heap';

/** A place in Source/JavaScriptCore/heap, as of WebKit in 2021. */
export function webkit(file: string, symbol: string): Upstream {
  return { file: `Source/JavaScriptCore/heap/${file}`, symbol };
}
