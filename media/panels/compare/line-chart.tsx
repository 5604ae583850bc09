import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Tip } from './parts';
import { nearest, percent, type Scale } from './scales';
import { Marker, nameOf, type Shown } from './series';

export interface Line {
  readonly shown: Shown;
  readonly points: readonly (readonly [x: number, y: number])[];
}

interface Axis {
  readonly scale: Scale;
  format(value: number): string;
}

interface Props {
  readonly lines: readonly Line[];
  readonly x: Axis & { readonly title: string };
  readonly y: Axis;
  /** The values of x that the pointer reads at. */
  readonly stops: readonly number[];
  /** Those that get a marker, and a column in the text form. */
  readonly marked: readonly number[];
}

export function LineChart({ lines, x, y, stops, marked }: Props): VNode {
  const [stop, setStop] = useState<number>();
  const [lit, light] = useState<string>();
  const valueAt = ({ points }: Line, at: number): number | undefined => points.find(([each]) => each === at)?.[1];
  const onPointerMove = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    setStop(stops[nearest(stops, (each) => Math.abs(x.scale.at(each) - (clientX - left) / width))]);
  };
  const readings = lines
    .map((line) => ({ shown: line.shown, value: stop === undefined ? undefined : valueAt(line, stop) }))
    .filter(({ value }) => value !== undefined)
    .sort((a, b) => b.value! - a.value!);
  const down = (value: number): number => 1 - y.scale.at(value);
  return (
    <>
      <div class="line-plot" aria-hidden="true" onPointerMove={onPointerMove} onPointerLeave={() => setStop(undefined)}>
        <svg>
          {y.scale.ticks.map((tick) => (
            <svg key={tick} y={percent(down(tick))}>
              <line class="grid" x2="100%" />
              <text x={-6} y={3.5} text-anchor="end">
                {y.format(tick)}
              </text>
            </svg>
          ))}
          {x.scale.ticks.map((tick) => (
            <svg key={tick} x={percent(x.scale.at(tick))}>
              <line class="grid" y2="100%" />
              <text y="100%" dy={15} text-anchor="middle">
                {x.format(tick)}
              </text>
            </svg>
          ))}
          <text x="50%" y="100%" dy={30} text-anchor="middle">
            {x.title}
          </text>
          {lines.map(({ shown, points }) => (
            <g key={shown.series} class={`${shown.ink} ${lit !== undefined && lit !== shown.series ? 'dimmed' : ''}`}>
              <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
                <polyline
                  class="curve"
                  stroke-dasharray={shown.dash}
                  points={points.map(([at, value]) => `${1000 * x.scale.at(at)},${1000 * down(value)}`).join(' ')}
                />
              </svg>
              {points
                .filter(([at]) => marked.includes(at))
                .map(([at, value]) => (
                  <svg key={at} class="marker" x={percent(x.scale.at(at))} y={percent(down(value))}>
                    <path d={shown.shape} />
                  </svg>
                ))}
            </g>
          ))}
        </svg>
        {stop !== undefined && readings.length > 0 && (
          <>
            <i class="crosshair" style={{ left: percent(x.scale.at(stop)) }} />
            <Tip at={x.scale.at(stop) < 0.5 ? 1 : 0}>
              <b>
                {x.title}: {x.format(stop)}
              </b>
              {readings.map(({ shown, value }) => (
                <div key={shown.series} class="reading">
                  <span>
                    <Marker ink={shown.ink} shape={shown.shape} />
                    {nameOf(shown)}
                  </span>
                  <span>{y.format(value!)}</span>
                </div>
              ))}
            </Tip>
          </>
        )}
      </div>
      <ul class="chart-key" aria-hidden="true" onPointerLeave={() => light(undefined)}>
        {lines.map(({ shown }) => (
          <li key={shown.series} onPointerEnter={() => light(shown.series)}>
            <Marker {...shown} />
            {nameOf(shown)}
          </li>
        ))}
      </ul>
      <details class="small">
        <summary>As a table</summary>
        <div class="table-scroller" tabIndex={0}>
          <table>
            <tr>
              <th scope="col">{x.title}</th>
              {marked.map((at) => (
                <th key={at} scope="col">
                  {x.format(at)}
                </th>
              ))}
            </tr>
            {lines.map((line) => (
              <tr key={line.shown.series}>
                <th scope="row">{nameOf(line.shown)}</th>
                {marked.map((at) => (
                  <td key={at}>{valueAt(line, at) === undefined ? '–' : y.format(valueAt(line, at)!)}</td>
                ))}
              </tr>
            ))}
          </table>
        </div>
      </details>
    </>
  );
}
