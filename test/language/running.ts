import { expect } from 'vitest';
import { run } from '../run';
import { inMain } from './marked';

/** What a script prints, given that it succeeds. */
export function outputOf(text: string): string[] {
  const { output, failure } = run(text, { collector: 'marksweep' });
  expect(failure).toBeUndefined();
  return output;
}

export function printed(body: string, definitions = ''): string {
  return outputOf(inMain(body, definitions)).join('\n');
}

/** How a script fails, and what it printed first. */
export function failureOf(body: string, definitions = '') {
  const { output, status, failure } = run(inMain(body, definitions), { collector: 'marksweep' });
  expect(status).toBe(1);
  return { ...failure!, output };
}
