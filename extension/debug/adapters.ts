import { debug, Disposable, window, workspace, type WorkspaceFolder } from 'vscode';
import { scriptInView } from '../scripts';
import { AdapterProcess } from './adapter-process';

/** Hands out adapters. While a script is in view one is kept ready, since starting it is a third of the wait after F5. */
export class Adapters implements Disposable {
  private spare: AdapterProcess | undefined;
  private readonly subscriptions: Disposable;

  constructor(private readonly bundle: string) {
    const prepare = (): void => this.prepare();
    this.subscriptions = Disposable.from(
      window.onDidChangeVisibleTextEditors(prepare),
      debug.onDidTerminateDebugSession(prepare),
    );
    prepare();
  }

  /** The caller disposes of it. */
  take(folder?: WorkspaceFolder): AdapterProcess {
    const { spare } = this;
    if (!spare || spare.hasEnded || spare.cwd !== folder?.uri.fsPath) return this.start(folder);
    this.spare = undefined;
    return spare;
  }

  start(folder?: WorkspaceFolder): AdapterProcess {
    return new AdapterProcess(this.bundle, folder?.uri.fsPath);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.spare?.dispose();
  }

  private prepare(): void {
    const script = scriptInView();
    const folder = script && workspace.getWorkspaceFolder(script.uri);
    if (script && this.spare?.hasEnded === false && this.spare.cwd === folder?.uri.fsPath) return;
    this.spare?.dispose();
    this.spare = script && this.start(folder);
  }
}
