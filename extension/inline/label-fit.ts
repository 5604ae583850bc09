// How much of a verdict has room at the end of its line.

/** As `vscode.getEditorLayout` gives it. Sizes are in pixels, along an axis that turns at each level. */
export interface EditorLayout {
  /** 0 if the outermost groups are side by side. */
  readonly orientation: number;
  readonly groups: readonly LayoutGroup[];
}

interface LayoutGroup {
  readonly size?: number;
  readonly groups?: readonly LayoutGroup[];
}

export interface Label {
  /** The state's shape, and the object or variable. */
  readonly subject: string;
  /** Such as `live: newly-allocated bit; marked too`. */
  readonly brief: string;
}

/** Between a line's text and a label, in characters. */
export const LABEL_GAP = 1.5;
/** The gutter, the scroll bar and the debugger's arrow, in characters. */
const MARGINS = 13;
/** Of a character in the usual monospaced fonts, as a share of the font's size. */
const CHARACTER_WIDTH = 0.6;

/** For each group, in the order of their columns, about how many characters fit. Infinity if the layout does not say. */
export function charactersAcross({ orientation, groups }: EditorLayout, fontSize: number): number[] {
  const widths = (level: readonly LayoutGroup[], isRow: boolean, outer: number): number[] =>
    level.flatMap(({ size = Infinity, groups: inner }) => {
      const width = isRow ? size : outer;
      return inner ? widths(inner, !isRow, width) : width;
    });
  return widths(groups, orientation === 0, Infinity).map((width) => width / (fontSize * CHARACTER_WIDTH) - MARGINS);
}

/** The labels of one line. They drop whole clauses until they fit, but never the verdict itself. */
export function fitLabels(labels: readonly Label[], room: number): string[] {
  const cutAt = (mark: RegExp): string[] =>
    labels.map(({ subject, brief }) => `${subject} ${brief.replace(mark, '…')}`);
  const fits = (texts: string[]): boolean => texts.reduce((sum, { length }) => sum + LABEL_GAP + length, 0) <= room;
  const whole = labels.map(({ subject, brief }) => `${subject} ${brief}`);
  return [whole, cutAt(/;.*/)].find(fits) ?? cutAt(/[:;].*/);
}
