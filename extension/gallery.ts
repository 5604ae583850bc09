// The extension's side of the gallery of faults.
import { commands, debug, Uri } from 'vscode';
import { DEBUG_TYPE } from '../protocol/adapter';
import type { FaultAction, ListedFault } from '../protocol/faults';
import { askCommandLine } from './command-line';
import { showInFirstColumn } from './scripts';

export class Gallery {
  private listed: readonly ListedFault[] | undefined;

  constructor(private readonly extensionUri: Uri) {}

  async faults(): Promise<readonly ListedFault[]> {
    const cli = Uri.joinPath(this.extensionUri, 'dist', 'cli.js').fsPath;
    return (this.listed ??= await askCommandLine<ListedFault[]>(cli, ['faults']));
  }

  /** Every action shows the example first. A page names only the fault, never a file. */
  async act(name: string, action: FaultAction): Promise<void> {
    const fault = (await this.faults()).find((listed) => listed.name === name);
    if (!fault) throw new Error(`There is no fault named ${name}.`);
    const program = await commands.executeCommand<string>('tricolor.copyExample', fault.example);
    await showInFirstColumn(program);
    if (action === 'debug')
      await debug.startDebugging(undefined, { type: DEBUG_TYPE, request: 'launch', name, program, fault: name });
    if (action === 'search') await commands.executeCommand('tricolor.explore', { program, options: { fault: name } });
  }
}
