import fs from 'node:fs/promises';
import { basename } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { QuestionError } from '../../core/dumps/answers/arguments';
import { type Census, censusOf, DumpComparison } from '../../core/dumps/answers/comparison';
import { DumpAnswers } from '../../core/dumps/answers/dump-answers';
import { DumpError } from '../../core/dumps/reader';
import type { DumpProgress, FromHolder, HolderRequests, Questions, ToHolder } from '../../protocol/dump-viewer';
import { stampOf } from '../../protocol/dump-viewer';
import { openDump } from './open';

type Args<Name extends keyof HolderRequests> = HolderRequests[Name]['args'];
type Report = (progress: DumpProgress) => void;

/** Which of the two answers each question. */
const ANSWERERS: Record<Exclude<keyof Questions, 'cut'>, 'dump' | 'comparison'> = {
  overview: 'dump',
  classes: 'dump',
  instances: 'dump',
  map: 'dump',
  search: 'dump',
  object: 'dump',
  references: 'dump',
  retainers: 'dump',
  paths: 'dump',
  classPaths: 'dump',
  comparison: 'comparison',
  growthPaths: 'comparison',
};

/** Roughly the share of the time that passes before classes are summed up. */
const BEFORE_CLASSES = 0.85;

/** One dump in memory, and the earlier ones that it is compared with. */
export class DumpHolder {
  private dump?: DumpAnswers;
  private comparison?: DumpComparison;
  private comparing?: AbortController;
  private cutting?: unknown;

  constructor(private readonly send: (message: FromHolder) => void) {}

  /** Never rejects: whoever asks hears back. */
  async handle({ id, name, args }: ToHolder): Promise<void> {
    let last = '';
    const report: Report = (progress) => {
      const shown = `${progress.step} ${Math.floor(100 * progress.fraction)}`;
      if (shown !== last) this.send({ kind: 'progress', id, progress });
      last = shown;
    };
    try {
      this.send({ kind: 'result', id, result: await this.resultOf(name, args, report) });
    } catch (error) {
      const isExpected = error instanceof DumpError || error instanceof QuestionError;
      this.send({ kind: 'error', id, message: isExpected ? error.message : `an internal error occurred (${error})` });
    }
  }

  private resultOf(name: ToHolder['name'], args: unknown, report: Report): unknown {
    if (name === 'open') return this.open(args as Args<'open'>, report);
    if (name === 'compare') return this.compare(args as Args<'compare'>, report);
    if (name === 'cut') return this.cut(args as Args<'cut'>);
    if (name === 'stopCut') return this.stopCut();
    if (!Object.hasOwn(ANSWERERS, name)) throw new QuestionError(`there is no request named ${name}`);
    const answerer = this[ANSWERERS[name]] as Record<keyof Questions, (args: unknown) => unknown> | undefined;
    if (!answerer) throw new QuestionError(`no ${ANSWERERS[name]} is open`);
    return answerer[name](args);
  }

  private async open({ path }: Args<'open'>, report: Report): Promise<HolderRequests['open']['result']> {
    // Before reading, so that a change made meanwhile is noticed. It is for `openDump` to word a failure.
    const stats = await fs.stat(path).catch(() => undefined);
    this.dump = await load(path, report);
    return { stamp: stats ? stampOf(stats) : '' };
  }

  private async cut(subject: Args<'cut'>): Promise<HolderRequests['cut']['result']> {
    if (!this.dump) throw new QuestionError('no dump is open');
    const job = (this.cutting = this.dump.cutting(subject));
    while (this.cutting === job) {
      const step = job.next();
      if (step.done) return step.value;
      await letOthersRun();
    }
    throw new QuestionError('the search for a cut was stopped');
  }

  private stopCut(): HolderRequests['stopCut']['result'] {
    this.cutting = undefined;
    return {};
  }

  /** Of the dumps between the first and the last, only a census stays in memory. */
  private async compare({ paths }: Args<'compare'>, report: Report): Promise<HolderRequests['compare']['result']> {
    if (!this.dump) throw new QuestionError('no dump is open');
    this.comparing?.abort(new QuestionError('the comparison was cancelled'));
    const { signal } = (this.comparing = new AbortController());
    this.comparison = undefined;
    if (paths.length === 0) return {};

    const loadAt = (at: number): Promise<DumpAnswers> =>
      load(paths[at], ({ step, fraction }) => report({ step, fraction: (at + fraction) / paths.length }), signal).catch(
        (error) => {
          throw error instanceof DumpError
            ? new DumpError(`cannot read ${basename(paths[at])}: ${error.message}`)
            : error;
        },
      );
    const first = await loadAt(0);
    const between: Census[] = [];
    for (let at = 1; at < paths.length; at++) between.push(censusOf(await loadAt(at)));
    this.comparison = new DumpComparison(first, this.dump, between);
    return {};
  }
}

async function load(path: string, report: Report, signal?: AbortSignal): Promise<DumpAnswers> {
  const analysis = await openDump(path, {
    signal,
    onProgress: ({ step, fraction }) => report({ step, fraction: fraction * BEFORE_CLASSES }),
  });
  report({ step: 'classes', fraction: BEFORE_CLASSES });
  return new DumpAnswers(analysis);
}
