// The commands behind the Getting Started walkthrough.
import path from 'node:path';
import { commands, Disposable, type ExtensionContext, Uri, workspace } from 'vscode';
import { debugScript } from '../debug/launch';
import { makeWayFor, stopRunsOf } from '../debug/runs';
import type { HeapFocus } from '../heap-focus';
import type { Panels } from '../panels/panels';
import { registerHandlers } from '../register';
import { isAt, showInFirstColumn } from '../scripts';
import { listExamples } from './catalog';
import { Copies } from './copies';
import { pickExample } from './examples';
import { Guide } from './guide';
import { openWalkthrough } from './walkthrough';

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
      gettingStarted: () => openWalkthrough(`${context.extension.id}#start`),
      firstCollection: () => debugFirstExample(copies),
      async openExample(file?: unknown) {
        const copy = await (typeof file === 'string' ? copies.latest(file) : pickExample(copies));
        if (copy === undefined) return;
        // F5 would continue the last example or tour, and not start this one.
        await guide.end();
        await stopRunsOf((program) => copies.has(program) && path.relative(program, copy) !== '');
        await showInFirstColumn(copy);
      },
      takeTour: (script?: unknown) => guide.take(typeof script === 'string' ? script : undefined),
      endTour: () => guide.end(),
    }),
    // For the gallery, which names an example by its path in the package.
    commands.registerCommand('tricolor.copyExample', (file: string) => copies.latest(path.relative('examples', file))),
  );
}

async function debugFirstExample(copies: Copies): Promise<void> {
  await stopRunsOf((program) => copies.has(program));
  await makeWayFor('The first collection');
  const [first] = await listExamples(copies.originals, '');
  const copy = await copies.unedited(first.file);
  await showInFirstColumn(copy);
  await debugScript(Uri.file(copy));
}
