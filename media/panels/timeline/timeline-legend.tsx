import type { VNode } from 'preact';
import type { TimelineView } from '../../../protocol/timeline';
import { Canvas } from '../tiles/canvas';
import { type Ink, type Inks, inksOf } from './inks';

const SWATCH = { width: 16, height: 11 };

export function Swatch({ ink }: { ink(inks: Inks): Ink }): VNode {
  return (
    <Canvas
      {...SWATCH}
      paint={(pen, theme) => {
        pen.fillStyle = ink(inksOf(theme)).fill;
        pen.fillRect(0, 0, SWATCH.width, SWATCH.height);
      }}
    />
  );
}

function Entry({ name, note, ink }: { name: string; note: string; ink(inks: Inks): Ink }): VNode {
  return (
    <li title={note}>
      <Swatch ink={ink} />
      {name}
    </li>
  );
}

/** Of the phases, it lists those in view. */
export function TimelineLegend({ view }: { view: TimelineView }): VNode {
  const kinds = new Set(view.phases.map(({ kind }) => kind));
  return (
    <ul class="timeline-legend" aria-label="Legend">
      <Entry
        name="script"
        note="A thread runs the script, with its barriers and allocation."
        ink={(inks) => inks.script}
      />
      <Entry name="world stopped" note="A pause: no thread of the script may run." ink={(inks) => inks.pause} />
      <Entry
        name="collector"
        note="Its work outside a phase, or in phases too many to tell apart."
        ink={(inks) => inks.collector}
      />
      {view.phaseKinds.map(
        ({ name, summary }, kind) =>
          kinds.has(kind) && <Entry key={kind} name={name} note={summary} ink={(inks) => inks.phase(kind)} />,
      )}
      <li title="A square stands for several.">
        <span class="hit-mark" aria-hidden /> breakpoint hit
      </li>
      <li title="The run has been there, and has come back.">
        <span class="future-mark" aria-hidden /> known future
      </li>
    </ul>
  );
}
