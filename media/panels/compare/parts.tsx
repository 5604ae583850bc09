// What the charts share.
import type { ComponentChildren, VNode } from 'preact';
import { formatShort, STATUS_WORDS } from '../../../protocol/compare/columns';
import { percent, type Scale } from './scales';
import { RunLabel, type Shown } from './series';

interface CardProps {
  readonly title: string;
  readonly note: string;
  readonly isWide?: boolean;
  readonly control?: VNode;
  readonly children: ComponentChildren;
}

export function Card({ title, note, isWide, control, children }: CardProps): VNode {
  return (
    <section class={isWide ? 'chart-card wide' : 'chart-card'} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {control}
        <p class="quiet small">{note}</p>
      </header>
      {children}
    </section>
  );
}

interface RowsProps {
  readonly runs: readonly Shown[];
  readonly scale?: Scale;
  /** A run that failed may still have this one. */
  readonly hasFigure?: (shown: Shown) => boolean;
  /** For the runs that have figures. */
  readonly children: (shown: Shown) => ComponentChildren;
}

/** A row for each run, over one axis. */
export function Rows({ runs, scale, hasFigure, children }: RowsProps): VNode {
  return (
    <div class="run-rows">
      {runs.map((shown) => (
        <div key={shown.series} class={`run-row ${shown.ink}`}>
          <RunLabel shown={shown} />
          <div class="track">
            {scale?.ticks.map((tick) => (
              <i key={tick} class="rule" style={{ left: percent(scale.at(tick)) }} />
            ))}
            {shown.run.measurement || hasFigure?.(shown) ? (
              children(shown)
            ) : (
              <Absent>{STATUS_WORDS[shown.run.status]}</Absent>
            )}
          </div>
        </div>
      ))}
      {scale && (
        <div class="row-axis" aria-hidden="true">
          {scale.ticks.map((tick) => (
            <span key={tick} style={{ left: percent(scale.at(tick)) }}>
              {formatShort(tick)}
            </span>
          ))}
        </div>
      )}
    </div>
  );
}

export function Absent({ children }: { children: ComponentChildren }): VNode {
  return <span class="absent">{children}</span>;
}

/** It slides with `at`, from 0 to 1, so that it stays within its parent. */
export function Tip({ at, children }: { at: number; children: ComponentChildren }): VNode {
  return (
    <div class="tip" aria-hidden="true" style={{ left: percent(at), transform: `translateX(${percent(-at)})` }}>
      {children}
    </div>
  );
}
