import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LiveTimeline } from '../../../protocol/live';
import type { ClockRange } from '../../../protocol/timeline';
import { Canvas } from '../tiles/canvas';
import { Axis, rangeWithin, zoomed } from '../timeline/axis';
import { HEIGHT, paintLive } from './paint';
import { describeInstant } from './wording';

const NAMES_WIDTH = 52;
const RIGHT_MARGIN = 8;
const REACH_PIXELS = 3;
const ZOOM_PER_WHEEL_PIXEL = 1.005;

interface PlotProps {
  timeline: LiveTimeline;
  range: ClockRange;
  width: number;
  show(range: ClockRange | undefined): void;
}

export function Plot({ timeline, range, width, show }: PlotProps): VNode {
  const [pointer, setPointer] = useState<number>();
  const axis = new Axis(range, NAMES_WIDTH, width - RIGHT_MARGIN);
  const length = range.to - range.from;
  const zoom = (factor: number, anchor = range.from + length / 2): void =>
    show(zoomed(range, factor, anchor, timeline.furthest));
  const pan = (time: number): void => show(rangeWithin(range.from + time, length, timeline.furthest));
  const keys: Record<string, () => void> = {
    '+': () => zoom(0.5),
    '=': () => zoom(0.5),
    '-': () => zoom(2),
    '0': () => show(undefined),
    ArrowLeft: () => pan(-length / 4),
    ArrowRight: () => pan(length / 4),
  };

  function onWheel(event: WheelEvent): void {
    const { deltaX, deltaY } = event;
    if (event.ctrlKey || event.metaKey) zoom(ZOOM_PER_WHEEL_PIXEL ** deltaY, axis.clockAt(event.offsetX));
    else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) pan((deltaX || deltaY) * axis.ticksPerPixel);
    else return;
    event.preventDefault();
  }

  const [title, ...lines] =
    pointer === undefined || timeline.samples.length === 0
      ? []
      : describeInstant(timeline, axis.clockAt(pointer), REACH_PIXELS * axis.ticksPerPixel);
  return (
    <div
      class="plot"
      role="img"
      tabIndex={0}
      aria-label="The heap over time. + and − zoom, the arrows pan, and 0 shows the whole run."
      onWheel={onWheel}
      onKeyDown={({ key, ctrlKey, metaKey }) => ctrlKey || metaKey || keys[key]?.()}
      onPointerMove={({ offsetX, buttons, movementX }) => {
        if (buttons === 1) pan(-movementX * axis.ticksPerPixel);
        setPointer(offsetX >= axis.left ? offsetX : undefined);
      }}
      onPointerLeave={() => setPointer(undefined)}
    >
      <Canvas width={width} height={HEIGHT} paint={(pen, theme) => paintLive(pen, theme, axis, timeline)} />
      {title && (
        <div
          class="tip"
          style={pointer! < width / 2 ? { left: `${pointer! + 12}px` } : { right: `${width - pointer! + 12}px` }}
        >
          <b>{title}</b>
          {lines.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </div>
      )}
    </div>
  );
}
