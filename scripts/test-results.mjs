// What the last run of Vitest found.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './programs.mjs';

export const RESULTS = path.join(ROOT, 'dist', 'proof', 'results.json');

/** Relative to the checkout. None if the run ended before it could report. */
export function failedFiles() {
  if (!fs.existsSync(RESULTS)) return [];
  const { testResults } = JSON.parse(fs.readFileSync(RESULTS, 'utf8'));
  return testResults.filter(({ status }) => status === 'failed').map(({ name }) => path.relative(ROOT, name));
}
