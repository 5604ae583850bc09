import { commands, Disposable, window } from 'vscode';
import { messageOf } from './message';

/** Registers `tricolor.NAME` for each handler. What one throws is shown to the user. */
export function registerHandlers(handlers: Record<string, (argument: never) => unknown>): Disposable {
  return Disposable.from(
    ...Object.entries(handlers).map(([name, handle]) =>
      commands.registerCommand(`tricolor.${name}`, async (argument: unknown) => {
        try {
          await handle(argument as never);
        } catch (error) {
          void window.showErrorMessage(messageOf(error));
        }
      }),
    ),
  );
}
