import type { ComponentChildren, VNode } from 'preact';
import { Problem } from '../parts/details';
import { useNavigation } from './place';

interface SectionProps {
  /** Sections of one name fold together, whatever they are about. */
  name: string;
  title: string;
  aside?: string;
  startsFolded?: boolean;
  /** They are drawn, and so ask their questions, only while it is unfolded. */
  children: ComponentChildren;
}

export function Section({ name, title, aside, startsFolded = false, children }: SectionProps): VNode {
  const { place, go } = useNavigation();
  const isOpen = place.unfolded[name] ?? !startsFolded;
  return (
    <details
      class={`dump-section ${name}-section`}
      open={isOpen}
      onToggle={({ currentTarget: { open } }) =>
        open !== isOpen && go({ unfolded: { ...place.unfolded, [name]: open } })
      }
    >
      <summary>
        <h2>{title}</h2> <span class="quiet">{aside}</span>
      </summary>
      {isOpen && <div>{children}</div>}
    </details>
  );
}

/** Stands in for an answer that has not come, or has failed. */
export function Awaited({ error }: { error?: string }): VNode {
  return error ? <Problem message={error} /> : <p class="quiet awaited">Working…</p>;
}

export function Notes({ notes }: { notes: readonly string[] }): VNode | null {
  return notes.length > 0 ? <p class="callout">{notes.join(' ')}</p> : null;
}
