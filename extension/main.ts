import type { ExtensionContext } from 'vscode';
import { registerCommands } from './commands';
import { registerCompare } from './compare/panel';
import { Adapters } from './debug/adapters';
import { registerLaunch } from './debug/launch';
import { registerMoments } from './debug/moments';
import { trackRuns } from './debug/runs';
import { showScriptOutput } from './debug/script-output';
import { registerThingBreakpoints } from './debug/thing-breakpoints';
import { registerTimeTravel } from './debug/time-travel';
import { Dumps } from './dump/dumps';
import { registerDumpEditor } from './dump/editor';
import { registerExplore } from './explore';
import { registerViolations } from './debug/violations';
import { registerFigures } from './figures';
import { HeapFocus } from './heap-focus';
import { registerHovers } from './inline/hover';
import { shareSelection } from './inline/selection';
import { registerSites } from './inline/sites';
import { showVerdictLabels } from './inline/verdict-labels';
import { startLanguageClient } from './language-client';
import { registerLiveNode } from './live/commands';
import { registerOwnCollectors } from './own/commands';
import { Panels } from './panels/panels';
import { registerStatus } from './status';
import { registerStory } from './story';
import { registerWelcome } from './welcome/commands';

export function activate(context: ExtensionContext): void {
  const focus = new HeapFocus();
  const panels = new Panels(context.extensionUri, focus);
  const adapters = new Adapters(context.asAbsolutePath('dist/adapter.js'));
  const dumps = new Dumps(context.asAbsolutePath('dist/dump-holder.js'));
  context.subscriptions.push(
    dumps,
    adapters,
    focus,
    panels,
    registerLaunch(adapters),
    trackRuns(focus),
    showScriptOutput(),
    showVerdictLabels(focus),
    registerHovers(focus),
    shareSelection(focus),
    registerCommands(adapters, focus, panels),
    registerTimeTravel(focus),
    registerViolations(focus),
    registerMoments(focus),
    registerExplore(context),
    registerCompare(context, focus, panels),
    registerFigures(focus),
    registerStory(focus, panels),
    registerThingBreakpoints(focus),
    registerSites(focus, panels),
    registerOwnCollectors(context.asAbsolutePath('dist/cli.js')),
    registerDumpEditor(dumps, context.extensionUri),
    registerLiveNode(context, dumps),
    registerStatus(focus),
    registerWelcome(context, focus, panels),
    startLanguageClient(context),
  );
}
