// The user's copies of the examples. The installed ones are never opened, and no edit to a copy is ever overwritten.
import fs from 'node:fs/promises';
import path from 'node:path';

export class Copies {
  /** `textInEditor` gives a file's text if it is open, since that may not have been saved. */
  constructor(
    readonly originals: string,
    private readonly folder: string,
    private readonly textInEditor: (file: string) => string | undefined,
  ) {}

  /** The copy that the user had last, edited or not. */
  async latest(example: string): Promise<string> {
    return (await this.existing(example)).at(-1) ?? this.unedited(example);
  }

  /** A copy that equals the original: the latest if it does, else a new one beside it. */
  async unedited(example: string): Promise<string> {
    const copies = await this.existing(example);
    if (copies.length > 0 && !(await this.isEdited(example))) return copies.at(-1)!;
    const file = this.nameOf(example, copies.length + 1);
    await fs.mkdir(path.dirname(file), { recursive: true });
    // Not copyFile, which would also copy the mode of an installation that is read-only.
    await fs.writeFile(file, await this.original(example), { flag: 'wx' });
    return file;
  }

  has(file: string): boolean {
    const within = path.relative(this.folder, file);
    return !within.startsWith('..') && !path.isAbsolute(within);
  }

  async isEdited(example: string): Promise<boolean> {
    const copy = (await this.existing(example)).at(-1);
    if (copy === undefined) return false;
    return (this.textInEditor(copy) ?? (await fs.readFile(copy, 'utf8'))) !== (await this.original(example));
  }

  private original(example: string): Promise<string> {
    return fs.readFile(path.join(this.originals, example), 'utf8');
  }

  private async existing(example: string): Promise<string[]> {
    const copies: string[] = [];
    for (;;) {
      const file = this.nameOf(example, copies.length + 1);
      if (!(await fs.stat(file).catch(() => false))) return copies;
      copies.push(file);
    }
  }

  private nameOf(example: string, number: number): string {
    const { dir, name, ext } = path.parse(example);
    return path.join(this.folder, dir, `${name}${number > 1 ? ` (${number})` : ''}${ext}`);
  }
}
