import { useLayoutEffect, useState } from 'preact/hooks';
import { STATE_LOOKS } from '../../../protocol/cell-states';
import { CELL_STATES, type CellState } from '../../../protocol/heap';

/** The editor's theme as plain values, because a canvas cannot read CSS variables. */
export interface Theme {
  readonly states: Readonly<Record<CellState, string>>;
  readonly text: string;
  readonly quiet: string;
  readonly background: string;
  readonly changed: string;
  readonly font: string;
  readonly codeFont: string;
}

export function cssVariable(themeColor: string): string {
  return `--vscode-${themeColor.replace('.', '-')}`;
}

/** One for all the canvases, since reading it makes the browser work out the page's styles. */
let shared: Theme | undefined;
const followers = new Set<(theme: Theme) => void>();

export function useTheme(): Theme {
  const [, setTheme] = useState<Theme>();
  useLayoutEffect(() => {
    followers.add(setTheme);
    return () => void followers.delete(setTheme);
  }, []);
  if (shared) return shared;
  // The editor applies a theme by rewriting the root element's style.
  const observer = new MutationObserver(() => {
    shared = readTheme();
    for (const follow of followers) follow(shared);
  });
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  return (shared = readTheme());
}

function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(cssVariable(name));
  const states = Object.fromEntries(CELL_STATES.map((state) => [state, read(STATE_LOOKS[state].color)]));
  return {
    states: states as Record<CellState, string>,
    text: read('editor.foreground'),
    quiet: style.getPropertyValue('--quiet'),
    background: read('editor.background'),
    changed: style.getPropertyValue('--changed'),
    font: style.fontFamily,
    codeFont: style.getPropertyValue('--code-font'),
  };
}
