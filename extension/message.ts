/** What to tell the user about something thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification or an input box makes a link of `[text](target)`, even to a command. */
export function asNotice(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** A diagnostic as a terminal shows it, less the path and the caret, which a dialog's font would put under the wrong word. */
export function asDialogText(text: string): string {
  return text.replace(/^.*?:(\d+):\d+: error: (.*)\n *(.*)\n *\^~*$/, 'Line $1: $2\n\n$3');
}
