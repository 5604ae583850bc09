// Run, Debug and Compare, above `main`. The language server offers no lenses, since other editors lack the commands.
import { CodeLens, languages, type Disposable } from 'vscode';
import { findFunction } from '../language-client';
import { LANGUAGE_ID } from '../scripts';

const LENSES = [
  { title: 'Run', command: 'tricolor.runScript', tooltip: 'Run this script to its end.' },
  { title: 'Debug', command: 'tricolor.debugScript', tooltip: 'Debug this script, and see its heap.' },
  { title: 'Compare', command: 'tricolor.compare', tooltip: 'Run this script on every collector, and compare them.' },
];

export function showRunLenses(): Disposable {
  return languages.registerCodeLensProvider(
    { language: LANGUAGE_ID, scheme: 'file' },
    {
      async provideCodeLenses(document) {
        const main = await findFunction(document, 'main');
        return main ? LENSES.map((lens) => new CodeLens(main, { ...lens, arguments: [document.uri] })) : [];
      },
    },
  );
}
