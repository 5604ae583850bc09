import fs from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { type Analysis, type AnalysisStep, analyze } from '../../core/dumps/analysis';
import type { Dump } from '../../core/dumps/dump';
import { readDump } from '../../core/dumps/read-dump';
import { DumpError } from '../../core/dumps/reader';
import { reasonFor } from '../read-script';
import { fileInput } from './file-input';

export interface OpenProgress {
  readonly step: 'reading' | AnalysisStep;
  /** Of the whole job, from 0 to 1. It never falls. */
  readonly fraction: number;
}

interface OpenOptions {
  /** Aborting it makes the call fail with its reason, at the next chunk or step. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: OpenProgress) => void;
}

/** Roughly how much of the time has passed when each step starts. */
const STARTS: Record<AnalysisStep, number> = { retainers: 0.7, dominators: 0.77, distances: 0.93 };

/** From a file to retained sizes. Whatever is wrong with the file is a DumpError, whose message leaves out the path. */
export async function openDump(path: string, { signal, onProgress }: OpenOptions = {}): Promise<Analysis> {
  let reached = 0;
  const report = (step: OpenProgress['step'], fraction: number): void => {
    signal?.throwIfAborted();
    reached = Math.max(reached, fraction);
    onProgress?.({ step, fraction: reached });
  };
  try {
    const dump = await readFile(path, (fraction) => report('reading', fraction * STARTS.retainers));
    return await analyze(dump, async (step) => {
      report(step, STARTS[step]);
      // The report can now go out, and a request to cancel come in.
      await setImmediate();
      signal?.throwIfAborted();
    });
  } catch (error) {
    if (error instanceof RangeError && /allocation failed/.test(error.message)) {
      throw new DumpError('there is not enough free memory for this dump');
    }
    throw error instanceof Error && 'syscall' in error ? new DumpError(reasonFor(error)) : error;
  }
}

async function readFile(path: string, onRead: (fraction: number) => void): Promise<Dump> {
  const stats = await fs.stat(path);
  // Readers need its size, and go through it more than once.
  if (!stats.isFile()) throw new DumpError(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  const file = await fs.open(path);
  try {
    return await readDump(await fileInput(file, stats.size, onRead));
  } finally {
    await file.close();
  }
}
