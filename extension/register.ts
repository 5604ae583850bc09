import { commands, Disposable, window } from 'vscode';
import { asNotice, messageOf } from './message';

export function showFailure(error: unknown): void {
  void window.showErrorMessage(asNotice(messageOf(error)));
}

/** Registers `tricolor.NAME` for each handler. What one throws is shown to the user. */
export function registerHandlers(handlers: Record<string, (...args: never[]) => unknown>): Disposable {
  return Disposable.from(
    ...Object.entries(handlers).map(([name, handle]) =>
      commands.registerCommand(`tricolor.${name}`, async (...args: unknown[]) => {
        try {
          await handle(...(args as never[]));
        } catch (error) {
          showFailure(error);
        }
      }),
    ),
  );
}
