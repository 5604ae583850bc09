import { scriptError } from '../../core/machine/failure';

export const MAX_HELD_CHARACTERS = 16_000_000;

/** The prints of a run that reports them at its end. */
export class HeldOutput {
  readonly lines: string[] = [];
  private characters = 0;

  /** Past the limit, the script fails at its `print`. */
  add(line: string): void {
    this.characters += line.length + 1;
    if (this.characters > MAX_HELD_CHARACTERS)
      throw scriptError(`with --json a script may print at most ${MAX_HELD_CHARACTERS} characters`);
    this.lines.push(line);
  }
}
