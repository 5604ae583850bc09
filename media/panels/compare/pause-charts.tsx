import type { VNode } from 'preact';
import type { Figures, Pause } from '../../../protocol/compare/comparison';
import { formatShort } from '../../../protocol/compare/columns';
import { Absent, Card, Rows } from './parts';
import { type OpenPause, PausePicker } from './pause-picker';
import { linearScale, logScale, percent } from './scales';
import type { Shown } from './series';

interface Props {
  readonly runs: readonly Shown[];
  readonly onOpen: OpenPause;
}

/** The drawings are stretched to their tracks, with strokes that keep their width. */
const STRETCHED = { viewBox: '0 0 1000 100', preserveAspectRatio: 'none', 'aria-hidden': true } as const;
const LEAST_HEIGHT = 10;

function most(runs: readonly Shown[], key: keyof Figures): number {
  return Math.max(1, ...runs.map(({ run }) => Number(run.measurement?.figures[key] ?? 0)));
}

function thinningNote(runs: readonly Shown[]): string {
  const isThinned = runs.some(({ run: { measurement: each } }) => each && each.pauses.length < each.figures.pauses);
  return isThinned ? ' Where pauses crowd, only the longest are drawn.' : '';
}

export function PauseTimeline({ runs, onOpen }: Props): VNode {
  const end = most(runs, 'elapsed');
  const scale = {
    at: (time: number) => time / end,
    ticks: linearScale(end, 6).ticks.filter((tick) => tick < 0.98 * end),
  };
  const longest = most(runs, 'longestPause');
  const place = ({ start, length }: Pause): [number, number] => [scale.at(start), scale.at(start + length)];
  const bar = (pause: Pause): string => {
    const [from, to] = place(pause);
    return `M${1000 * from} 100v${-Math.max(LEAST_HEIGHT, (100 * pause.length) / longest)}H${1000 * to}V100z`;
  };
  const note = `Each line is a run, and each bar a pause${longest > 1 ? `; the tallest lasts ${formatShort(longest)}` : ''}. Click one to debug from there.`;
  return (
    <Card title="Pauses over time" note={note + thinningNote(runs)} isWide>
      <div class="pause-lanes">
        <Rows runs={runs} scale={scale}>
          {(shown) => {
            const { figures, pauses } = shown.run.measurement!;
            const drawing = (
              <>
                <i class="run-line" style={{ width: percent(scale.at(figures.elapsed)) }} />
                <svg {...STRETCHED}>
                  <path class="pause-bars" d={pauses.map(bar).join('')} />
                </svg>
              </>
            );
            if (pauses.length === 0) return [drawing, <Absent key="none">no pauses</Absent>];
            return (
              <PausePicker shown={shown} order="in order of time" place={place} onOpen={onOpen}>
                {drawing}
              </PausePicker>
            );
          }}
        </Rows>
      </div>
    </Card>
  );
}

export function PauseDistribution({ runs, onOpen }: Props): VNode {
  const longest = most(runs, 'longestPause');
  const shortest = Math.min(
    longest,
    ...runs.map(({ run }) => Number(run.measurement?.figures.shortestPause ?? Infinity)),
  );
  const scale = logScale(shortest, longest, 5);
  const place = ({ length }: Pause): [number, number] => [scale.at(length), scale.at(length)];
  // The golden ratio spreads dots of one length evenly over the row's height.
  const dot = ({ length }: Pause, index: number): string =>
    `M${1000 * scale.at(length)} ${25 + 50 * ((0.5 + index * 0.618) % 1)}h0`;
  const note = 'A dot for each pause, on a log scale. The box holds the middle half, with a line at the median.';
  return (
    <Card title="Pause lengths" note={note + thinningNote(runs)}>
      <div class="pause-boxes">
        <Rows runs={runs} scale={scale}>
          {(shown) => {
            const { figures, pauses } = shown.run.measurement!;
            if (pauses.length === 0) return <Absent>no pauses</Absent>;
            const x = (key: keyof Figures): number => 1000 * scale.at(Number(figures[key]));
            return (
              <PausePicker shown={shown} order="shortest first" place={place} onOpen={onOpen}>
                <svg {...STRETCHED}>
                  <path class="whisker" d={`M${x('shortestPause')} 50H${x('longestPause')}`} />
                  <path
                    class="box"
                    d={`M${x('lowerQuartilePause')} 14H${x('upperQuartilePause')}V86H${x('lowerQuartilePause')}z`}
                  />
                  <path class="dots" d={pauses.map(dot).join('')} />
                  <path class="median" d={`M${x('medianPause')} 10V90`} />
                </svg>
              </PausePicker>
            );
          }}
        </Rows>
      </div>
    </Card>
  );
}
