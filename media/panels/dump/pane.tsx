import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keep, kept } from '../host/channel';

interface PaneProps {
  name: string;
  label: string;
  /** When it changes, the pane starts again from its top. */
  showing: string;
  children: ComponentChildren;
}

/** A part of the page that scrolls by itself, and returns to where it was once enough of its content has arrived. */
export function Pane({ name, label, showing, children }: PaneProps): VNode {
  const pane = useRef<HTMLElement>(null);
  // Following a link removes it, and the keyboard would start again from the top of the page.
  const hadFocus = pane.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const element = pane.current!;
    if (hadFocus && !element.contains(document.activeElement)) element.focus();
    const earlier = kept<{ showing: string; top: number }>(name);
    const target = earlier?.showing === showing ? earlier.top : 0;
    const growth = new ResizeObserver(() => {
      element.scrollTop = target;
      if (element.scrollTop >= target - 1) growth.disconnect();
    });
    growth.observe(element.firstElementChild!);
    element.onwheel = element.onkeydown = element.onpointerdown = () => growth.disconnect();
    element.onscroll = () => keep(name, { showing, top: element.scrollTop });
    return () => growth.disconnect();
  }, [showing]);
  return (
    <section ref={pane} class={`pane ${name}-pane`} aria-label={label} tabIndex={-1}>
      <div>{children}</div>
    </section>
  );
}
