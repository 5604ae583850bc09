// The frame that the user is looking at, and the object that they mean.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { debug, type DebugSession, DebugStackFrame, Uri, window } from 'vscode';
import { nameAt } from './names';
import type { Subject } from './program/frames';

export interface FocusedFrame {
  /** From the top. js-debug lists the same frames as V8, and then those that awaited them. */
  readonly index: number;
  readonly path: string | undefined;
  /** From 1. */
  readonly line: number;
  /** In V8's order. */
  readonly scopes: readonly DebugProtocol.Scope[];
}

/** What the Variables view passes to a command. */
interface VariableContext {
  readonly container: { readonly variablesReference?: number };
  readonly variable: DebugProtocol.Variable;
}

export async function focusedFrame(session: DebugSession): Promise<FocusedFrame | undefined> {
  const item = debug.activeStackItem;
  if (!(item instanceof DebugStackFrame) || item.session.id !== session.id) return undefined;
  const { threadId, frameId } = item;
  const [{ stackFrames }, { scopes }]: [
    DebugProtocol.StackTraceResponse['body'],
    DebugProtocol.ScopesResponse['body'],
  ] = await Promise.all([
    session.customRequest('stackTrace', { threadId }),
    session.customRequest('scopes', { frameId }),
  ]);
  const index = stackFrames.findIndex(({ id }) => id === frameId);
  return index < 0
    ? undefined
    : { index, path: localPath(stackFrames[index].source?.path), line: stackFrames[index].line, scopes };
}

/** In a remote window the reply has been through the client, which turns a path into its own URI for it. */
function localPath(path: string | undefined): string | undefined {
  return path?.startsWith('vscode-remote:') ? Uri.file(Uri.parse(path).path).fsPath : path;
}

/** The variable that was clicked, or else the selection, the name at the cursor, or what the user types. */
export async function subjectOf(frame: FocusedFrame, clicked: unknown): Promise<Subject | undefined> {
  if (clicked instanceof Object && 'variable' in clicked) {
    const { container, variable } = clicked as VariableContext;
    const scope = frame.scopes.findIndex((each) => each.variablesReference === container.variablesReference);
    return { expression: variable.evaluateName ?? variable.name, scope: scope < 0 ? undefined : scope };
  }
  const expression = textAtCursor() ?? (await window.showInputBox({ prompt: 'An expression for the object' }))?.trim();
  return expression ? { expression } : undefined;
}

function textAtCursor(): string | undefined {
  const editor = window.activeTextEditor;
  if (!editor) return undefined;
  const { document, selection } = editor;
  if (!selection.isEmpty) return document.getText(selection).trim();
  return nameAt(document.lineAt(selection.active).text, selection.active.character);
}
