import type { OwnLine } from '../../core/machine/supervisor';
import { shortPath } from '../shown-paths';

const MAX_CALLS = 5;
const MAX_EXCERPT = 120;

/** The message, then the user's line at which it happened, and the calls that led there. */
export function describeTrace(message: string, trace: readonly OwnLine[]): string {
  return [message, ...traceLines(trace)].join('\n');
}

export function traceLines(trace: readonly OwnLine[]): string[] {
  // Runaway recursion has one line many times.
  const distinct = trace.filter(
    ({ path, line }, index) => path !== trace[index - 1]?.path || line !== trace[index - 1].line,
  );
  return distinct.slice(0, MAX_CALLS).flatMap(({ path, line, text, name }, index) => {
    const place = `${/^\w/.test(name) ? `${name}() at ` : ''}${shortPath(path)}:${line}`;
    const excerpt = text
      .trim()
      .replace(/\p{Cc}/gu, ' ')
      .slice(0, MAX_EXCERPT);
    return index === 0 ? [`  in ${place}`, `    ${excerpt}`] : `  called from ${place}`;
  });
}
