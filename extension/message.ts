/** What to tell the user about something thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification or an input box makes a link of `[text](target)`, even to a command. */
export function asNotice(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}
