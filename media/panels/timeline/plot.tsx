import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Moment } from '../../../protocol/time';
import { useTheme } from '../host/use-theme';
import { formatCount } from '../parts/format';
import { Canvas } from '../tiles/canvas';
import { clamp } from './axis';
import { type Helm, KEYS, pan, zoom } from './controls';
import { detailAt } from './details';
import { paintTimeline } from './paint';
import { FONT_SIZE, layOut } from './scene';

/** A press on a phase or a hit becomes a drag after this many pixels. */
const DRAG_PIXELS = 4;
const ZOOM_PER_WHEEL_PIXEL = 1.005;
const TIP_WIDTH = 250;

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

/** The canvas, which to the keyboard and to a screen reader is a slider. */
export function Plot({ helm, width }: { helm: Helm; width: number }): VNode {
  const { view, range, present } = helm;
  const [pointer, setPointer] = useState<{ x: number; y: number }>();
  const press = useRef<{ x: number; moment?: Moment; clock?: number }>(undefined);
  ruler.font = `${FONT_SIZE}px ${useTheme().font}`;
  const scene = layOut(view, range, width, (text) => ruler.measureText(text).width);
  const { axis, height } = scene;
  const detail = pointer && detailAt(scene, pointer.x, pointer.y);

  function placeOf(event: MouseEvent): { x: number; y: number } {
    const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function scrubTo(x: number): void {
    const clock = Math.min(Math.round(axis.clockAt(x)), view.furthest);
    if (clock !== press.current?.clock) helm.go({ clock });
    press.current = { x, clock };
    setPointer(undefined);
  }

  function onPointerDown(event: PointerEvent): void {
    const { x, y } = placeOf(event);
    const pressed = detailAt(scene, x, y);
    if (event.button !== 0 || !pressed) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    if (pressed.moment) press.current = { x, moment: pressed.moment };
    else scrubTo(x);
  }

  function onPointerMove(event: PointerEvent): void {
    const place = placeOf(event);
    if (!press.current) setPointer(place);
    else if (!press.current.moment || Math.abs(place.x - press.current.x) > DRAG_PIXELS) scrubTo(place.x);
  }

  function onPointerUp(): void {
    if (press.current?.moment) helm.go({ moment: press.current.moment });
    press.current = undefined;
  }

  /** A plain turn of the wheel is left to scroll the panel. A pinch comes as a turn with Ctrl. */
  function onWheel(event: WheelEvent): void {
    const { deltaX, deltaY } = event;
    if (event.ctrlKey || event.metaKey) zoom(helm, ZOOM_PER_WHEEL_PIXEL ** deltaY, axis.clockAt(placeOf(event).x));
    else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) pan(helm, (deltaX || deltaY) * axis.ticksPerPixel);
    else return;
    event.preventDefault();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const act = KEYS[key.length === 1 ? key.toLowerCase() : `${event.shiftKey ? 'Shift+' : ''}${key}`];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(helm);
  }

  return (
    <div
      class={detail?.moment ? 'plot on-target' : 'plot'}
      role="slider"
      tabIndex={0}
      aria-label="Logical clock"
      aria-describedby="timeline-keys"
      aria-valuemin={0}
      aria-valuemax={view.furthest}
      aria-valuenow={view.present}
      aria-valuetext={`clock ${formatCount(view.present)} of ${formatCount(view.furthest)}, ${view.status}`}
      {...{ onPointerDown, onPointerMove, onPointerUp, onWheel, onKeyDown }}
      onLostPointerCapture={() => (press.current = undefined)}
      onPointerLeave={() => setPointer(undefined)}
    >
      <Canvas width={width} height={height} paint={(pen, theme) => paintTimeline(pen, theme, scene, present)} />
      {detail && (
        <div
          class="tip"
          style={{
            left: `${clamp(pointer.x + 10, 0, width - (detail.lines.length > 0 ? TIP_WIDTH : TIP_WIDTH / 2))}px`,
            maxWidth: `${TIP_WIDTH}px`,
            ...(pointer.y < 0.6 * height ? { top: `${pointer.y + 18}px` } : { bottom: `${height - pointer.y + 10}px` }),
          }}
        >
          <b>{detail.title}</b>
          {detail.lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
          {detail.moment && <p class="quiet">Click to go there.</p>}
        </div>
      )}
    </div>
  );
}
