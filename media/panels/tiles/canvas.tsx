import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useTheme, type Theme } from '../host/use-theme';

export type Paint = (pen: CanvasRenderingContext2D, theme: Theme) => void;

interface CanvasProps {
  width: number;
  height: number;
  /** The canvas shows the band of a taller picture that starts here. */
  top?: number;
  paint: Paint;
}

/** Sharp at any pixel density, and repainted with the theme. Its owner supplies the text form. */
export function Canvas({ width, height, top = 0, paint }: CanvasProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useLayoutEffect(() => {
    const element = canvas.current!;
    element.width = Math.round(width * devicePixelRatio);
    element.height = Math.round(height * devicePixelRatio);
    const pen = element.getContext('2d')!;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(0, -top);
    pen.textBaseline = 'middle';
    paint(pen, theme);
  });
  return <canvas ref={canvas} style={{ width: `${width}px`, height: `${height}px`, top: `${top}px` }} aria-hidden />;
}

/** Attach the reference to an element to learn its width. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    observer.observe(element.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
