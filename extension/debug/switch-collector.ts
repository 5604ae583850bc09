import { QuickPickItemKind, Uri, window, workspace, type QuickPickItem } from 'vscode';
import type { HeapFocus } from '../heap-focus';
import { collectorsFor } from '../language-client';
import { browseForCollector, collectorFiles, collectorLabel } from '../own/files';
import { scriptInView } from '../scripts';
import { chosenCollectors } from './launch';
import { isSavedMoment, restartWith } from './restart';
import { Run } from './run';

const BROWSE = { label: 'Your own…', detail: 'Choose a TypeScript or JavaScript file' };

export function liveRun({ heap }: HeapFocus): Run | undefined {
  return heap instanceof Run && heap.shown.status !== 'ended' ? heap : undefined;
}

export async function collectorOf({ session: { configuration } }: Run): Promise<string | undefined> {
  return configuration.collector ?? (await collectorsFor(Uri.file(configuration.program))).own;
}

/** The choice holds for the script until the window closes. */
export async function switchCollector(focus: HeapFocus): Promise<void> {
  const run = liveRun(focus);
  const script = run ? Uri.file(run.session.configuration.program) : scriptInView()?.uri;
  if (!script) throw new Error('Open a .gcs script to choose its collector.');
  if (isSavedMoment(script.path)) throw new Error('A saved moment replays on the collector that it was saved with.');
  const { collectors, own } = await collectorsFor(script);
  const current = run ? await collectorOf(run) : (chosenCollectors.get(script.fsPath) ?? own);

  const items: (QuickPickItem & { collector?: string })[] = [
    ...collectors.map(({ name, description }) => ({
      label: name,
      description: name === current ? 'current' : undefined,
      detail: description,
      collector: name,
    })),
    ...(await collectorFiles()).map((file) => ({
      label: collectorLabel(file),
      description: file === current ? 'current' : undefined,
      detail: workspace.asRelativePath(file),
      collector: file,
    })),
    BROWSE,
    { label: '', kind: QuickPickItemKind.Separator },
    { label: "The script's own choice", description: own },
  ];
  const placeHolder = run ? 'The collector to restart the run on' : 'The collector to run this script on';
  const picked = await window.showQuickPick(items, { title: 'Switch Collector', placeHolder });
  if (!picked) return;
  const collector = picked === BROWSE ? await browseForCollector() : picked.collector;
  if (picked === BROWSE && collector === undefined) return;
  if (collector === undefined || collector === own) chosenCollectors.delete(script.fsPath);
  else chosenCollectors.set(script.fsPath, collector);
  if (run && (collector ?? own) !== current) await restartWith(run, 'collector', collector);
}
