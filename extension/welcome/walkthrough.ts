// Opens the walkthrough. Asked for one that it has yet to read, the editor shows its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, window } from 'vscode';
import { messageOf } from '../message';

/** A step that is never shown, so that its progress is nobody's. */
const PROBE_STEP = 'probe';
/** Before it reads a walkthrough, the editor waits up to five seconds for its experiments. */
const PATIENCE_MS = 6000;
const RETRY_MS = 50;
/** Extensions know that tab only by its label, and may not have heard of the latest. */
const WELCOME_TAB = /^(Welcome$|Walkthrough: )/;

export async function openWalkthrough(id: string): Promise<void> {
  for (let waited = 0; waited < PATIENCE_MS && (await isUnread(`${id}#${PROBE_STEP}`)); waited += RETRY_MS)
    await sleep(RETRY_MS);
  // A tab that shows another walkthrough would keep that one's title.
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(tabs.filter(({ input, label }) => !input && WELCOME_TAB.test(label)));
  await commands.executeCommand('workbench.action.openWalkthrough', id);
}

/** The first such call starts the reading, and each fails with the step's id until that is done. */
function isUnread(step: string): Thenable<boolean> {
  return commands.executeCommand('welcome.markStepIncomplete', step).then(
    () => false,
    (error) => messageOf(error).includes(step),
  );
}
