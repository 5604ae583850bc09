// A user's own collector is a file of code: where to find one, and when it may run.
import path from 'node:path';
import { type Uri, window, workspace } from 'vscode';
import { namesFile } from '../../protocol/own';

const MAX_SEARCHED = 500;

export function requireTrustFor(collector: unknown): void {
  if (namesFile(collector) && !workspace.isTrusted)
    throw new Error('A collector of your own is code, and runs only in a trusted workspace.');
}

export function collectorLabel(collector: string): string {
  return namesFile(collector) ? path.basename(collector) : collector;
}

/** Told from its text, since loading it would run it. */
export function definesCollector(text: string): boolean {
  return /['"]tricolor['"]/.test(text) && /\bdefineCollector\b[^,}]*\(|:\s*CollectorDefinition\s*=/.test(text);
}

export async function collectorFiles(): Promise<string[]> {
  const files = await workspace.findFiles('**/*.{ts,js,mts,mjs,cts,cjs}', '**/{node_modules,.*}/**', MAX_SEARCHED);
  const texts = await Promise.all(files.map(textOf));
  return files.flatMap(({ fsPath }, index) => (definesCollector(texts[index]) ? fsPath : [])).sort();
}

export async function browseForCollector(): Promise<string | undefined> {
  const filters = { Collectors: ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'] };
  return (await window.showOpenDialog({ title: 'Your Collector', filters }))?.[0].fsPath;
}

/** For a moment or a schedule: the attributes that its launch needs, or undefined if the user will not run its code. */
export async function askToRunStored(stored: Uri): Promise<{ collector?: string } | undefined> {
  let named: unknown;
  try {
    named = JSON.parse(await textOf(stored)).collector.path;
  } catch {
    // It names none, or is damaged, of which the adapter has more to say.
  }
  if (typeof named !== 'string') return {};
  const collector = path.resolve(path.dirname(stored.fsPath), named);
  const [run, other] = ['Run It', 'Choose Another File…'];
  const detail = `${collector}\n\nIt is code, and can do all that you can. Run it only if you trust it.`;
  const answer = await window.showWarningMessage(
    'This file was saved with a collector of its own.',
    { modal: true, detail },
    run,
    other,
  );
  const chosen = answer === other ? await browseForCollector() : answer && collector;
  return chosen === undefined ? undefined : { collector: chosen };
}

async function textOf(file: Uri): Promise<string> {
  return new TextDecoder().decode(await workspace.fs.readFile(file).then(undefined, () => new Uint8Array()));
}
