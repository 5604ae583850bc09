import fs from 'node:fs';
import path from 'node:path';
import { formatDiagnostic } from '../../../core/language/format-diagnostic';
import type { Run } from '../../../core/machine/machine';
import type { Settings } from '../../../core/options/option';
import { prepare } from '../../../core/prepare';
import { readScript } from '../../read-script';
import { RequestError } from '../arguments';
import type { Output } from './output';

export interface Script {
  readonly path: string;
  readonly text: string;
  readonly run: Run;
}

/** The console gets every remark; the error thrown for a script that cannot run holds the first. */
export function loadScript(file: string, settings: Settings, output: Output): Script {
  const text = readScript(file);
  const { run, diagnostics, notices } = prepare(text, settings);
  const remarks = diagnostics
    .filter(({ severity }) => run !== undefined || severity === 'error')
    .map((diagnostic) => formatDiagnostic(file, text, diagnostic));
  for (const notice of notices) output.writeLine('console', `note: ${notice}`);
  for (const remark of remarks) output.writeLine(run ? 'console' : 'stderr', remark);
  if (run === undefined) throw new RequestError(remarks[0]);
  return { path: file, text, run };
}

/** The one spelling of a file's path, through links and on disks that ignore case. */
export function canonicalPath(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return path.resolve(file);
  }
}
