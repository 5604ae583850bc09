// The timeline's colours, each with a pattern, so that none has to be told by its hue alone.
import { cssVariable, type Theme } from '../host/use-theme';

type Line = readonly [x: number, y: number, toX: number, toY: number];
const TILE = 6;
const PATTERNS = {
  plain: [],
  dots: [[2, 3, 4, 3]],
  level: [[0, 3, 6, 3]],
  falling: [[0, 0, 6, 6]],
  upright: [[3, 0, 3, 6]],
  rising: [[0, 6, 6, 0]],
} as const satisfies Record<string, readonly Line[]>;

/** Four and five have no common factor, so twenty phases all differ, and neighbours differ in both. */
const PHASE_COLORS = ['charts.blue', 'charts.yellow', 'charts.purple', 'terminal.ansiCyan'];
const PHASE_PATTERNS = [PATTERNS.plain, PATTERNS.dots, PATTERNS.level, PATTERNS.falling, PATTERNS.upright];

export const HEAP_ALPHA = 0.18;

export interface Ink {
  readonly color: string;
  readonly fill: CanvasPattern;
}

export interface Inks extends Readonly<Record<'script' | 'collector' | 'pause' | 'held' | 'heap', Ink>> {
  readonly hit: string;
  phase(kind: number): Ink;
}

const mixed = new WeakMap<Theme, Inks>();

export function inksOf(theme: Theme): Inks {
  if (!mixed.has(theme)) mixed.set(theme, mix(theme));
  return mixed.get(theme)!;
}

function mix(theme: Theme): Inks {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(cssVariable(name));
  const phases: Ink[] = [];
  return {
    script: ink(read('charts.green'), PATTERNS.plain, 0.85),
    collector: ink(theme.quiet, PATTERNS.plain, 0.7),
    pause: ink(read('charts.red'), PATTERNS.rising, 0.4),
    held: ink(read('charts.red'), PATTERNS.rising, 0, 0.55),
    heap: ink(theme.text, PATTERNS.plain, HEAP_ALPHA),
    hit: read('debugIcon.breakpointForeground'),
    phase: (kind) =>
      (phases[kind] ??= ink(
        read(PHASE_COLORS[kind % PHASE_COLORS.length]),
        PHASE_PATTERNS[kind % PHASE_PATTERNS.length],
        0.5,
      )),
  };
}

function ink(color: string, lines: readonly Line[], groundAlpha: number, lineAlpha = 1): Ink {
  const size = Math.round(TILE * devicePixelRatio);
  const pen = new OffscreenCanvas(size, size).getContext('2d')!;
  pen.scale(size / TILE, size / TILE);
  pen.fillStyle = pen.strokeStyle = color;
  pen.globalAlpha = groundAlpha;
  pen.fillRect(0, 0, TILE, TILE);
  pen.globalAlpha = lineAlpha;
  pen.lineWidth = 1.5;
  for (const [x, y, toX, toY] of lines) {
    pen.moveTo(x, y);
    pen.lineTo(toX, toY);
  }
  pen.stroke();
  const fill = pen.createPattern(pen.canvas, 'repeat')!;
  fill.setTransform(new DOMMatrix().scale(TILE / size));
  return { color, fill };
}
