// The commands behind the Getting Started walkthrough.
import path from 'node:path';
import { commands, Disposable, type ExtensionContext, Uri, workspace } from 'vscode';
import { debugScript } from '../debug/launch';
import { makeWayFor } from '../debug/runs';
import type { HeapFocus } from '../heap-focus';
import type { Panels } from '../panels/panels';
import { registerHandlers } from '../register';
import { isAt, showInFirstColumn } from '../scripts';
import { listExamples } from './catalog';
import { Copies } from './copies';
import { pickExample } from './examples';
import { Guide } from './guide';

export function registerWelcome(context: ExtensionContext, focus: HeapFocus, panels: Panels): Disposable {
  const copies = new Copies(
    context.asAbsolutePath('examples'),
    path.join(context.globalStorageUri.fsPath, 'examples'),
    (file) => workspace.textDocuments.find((document) => isAt(document, file))?.getText(),
  );
  const guide = new Guide(copies, focus, panels, context.extensionUri);
  return Disposable.from(
    guide,
    registerHandlers({
      gettingStarted: () =>
        commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#start`),
      firstCollection: () => debugFirstExample(copies),
      openExample: async (file?: unknown) =>
        typeof file === 'string' ? showInFirstColumn(await copies.latest(file)) : pickExample(copies),
      takeTour: (script?: unknown) => guide.take(typeof script === 'string' ? script : undefined),
      endTour: () => guide.end(),
    }),
    // For the gallery, which names an example by its path in the package.
    commands.registerCommand('tricolor.copyExample', (file: string) => copies.latest(path.relative('examples', file))),
  );
}

async function debugFirstExample(copies: Copies): Promise<void> {
  await makeWayFor('The first collection');
  const [first] = await listExamples(copies.originals, '');
  const copy = await copies.unedited(first.file);
  await showInFirstColumn(copy);
  await debugScript(Uri.file(copy));
}
