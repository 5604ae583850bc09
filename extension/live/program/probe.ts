// The only code that is left running in the program: it listens to Node's reports of collections.
//
// v8.GCProfiler would not need the event loop, but it can be read only by stopping it, and a stopped one goes on
// recording until it is itself collected.
import { randomUUID } from 'node:crypto';
import { hidden, type Inspector, type Properties } from './inspector';

/** Times are the program's `performance.now()`. */
export interface Report {
  readonly spaces: readonly string[];
  readonly sizes: readonly number[];
  /** One after each batch of collections, and the last for the present. */
  readonly samples: readonly { readonly at: number; readonly used: readonly number[] }[];
  readonly collections: readonly ReportedCollection[];
}

export interface ReportedCollection {
  /** `marking` is the start of a major collection's incremental marking. */
  readonly kind: 'minor' | 'major' | 'marking';
  readonly at: number;
  readonly duration: number;
}

/** With this many unread, the debugger has gone without a word, and the probe removes itself. */
const MOST_UNREAD = 5000;

const INSTALL = `(key, require) => {
  const { getHeapSpaceStatistics } = require('node:v8');
  const { PerformanceObserver, constants, performance } = require('node:perf_hooks');
  const kinds = { [constants.NODE_PERFORMANCE_GC_MAJOR]: 'major', [constants.NODE_PERFORMANCE_GC_INCREMENTAL]: 'marking' };
  const samples = [];
  const collections = [];
  const sample = () => {
    const spaces = getHeapSpaceStatistics();
    samples.push({ at: performance.now(), used: spaces.map((space) => space.space_used_size) });
    return spaces;
  };
  const remove = () => {
    observer.disconnect();
    delete globalThis[key];
  };
  const observer = new PerformanceObserver((list) => {
    for (const { startTime: at, duration, detail } of list.getEntries()) {
      if (detail.kind === constants.NODE_PERFORMANCE_GC_WEAKCB) continue;
      collections.push({ kind: kinds[detail.kind] ?? 'minor', at, duration });
    }
    sample();
    if (samples.length > ${MOST_UNREAD}) remove();
  });
  const read = () => {
    const spaces = sample();
    return {
      spaces: spaces.map((space) => space.space_name),
      sizes: spaces.map((space) => space.space_size),
      samples: samples.splice(0),
      collections: collections.splice(0),
    };
  };
  observer.observe({ entryTypes: ['gc'] });
  Object.defineProperty(globalThis, key, { value: { read, remove }, configurable: true });
  return read;
}`;

export class Probe {
  private readonly key = `Symbol.for('tricolor ${randomUUID()}')`;

  private constructor(private readonly inspector: Inspector) {}

  static async install(inspector: Inspector): Promise<Probe> {
    const probe = new Probe(inspector);
    await inspector.withHandles(async (objectGroup) => {
      // The command-line API has a `require` even for a program made of ES modules.
      const { objectId } = await inspector.run('Runtime.evaluate', {
        expression: hidden(`(${INSTALL})(${probe.key}, require)`),
        includeCommandLineAPI: true,
        disableBreaks: true,
        objectGroup,
      });
      // Neither a step nor a pause may end in the probe.
      const { internalProperties } = await inspector.send<Properties>('Runtime.getProperties', { objectId });
      const location = internalProperties!.find(({ name }) => name === '[[FunctionLocation]]')!;
      const { scriptId } = location.value!.value as { scriptId: string };
      await inspector.send('Debugger.setBlackboxedRanges', {
        scriptId,
        positions: [{ lineNumber: 0, columnNumber: 0 }],
      });
    });
    return probe;
  }

  /** All since the last call. Node answers even in the middle of a loop. */
  read(): Promise<Report> {
    return this.call('read') as Promise<Report>;
  }

  async remove(): Promise<void> {
    await this.call('remove');
  }

  private async call(method: string): Promise<unknown> {
    const expression = hidden(`globalThis[${this.key}].${method}()`);
    const { value } = await this.inspector.run('Runtime.evaluate', {
      expression,
      returnByValue: true,
      disableBreaks: true,
    });
    return value;
  }
}
