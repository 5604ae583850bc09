import type { ComponentChild, VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { findTerms } from '../../../protocol/find-terms';
import type { Term } from '../../../protocol/glossary';
import './glossed.css';

const MARGIN = 4;

/** A sentence whose terms give their definitions to the pointer or the keyboard. Not for use inside a button or link. */
export function Glossed({ text = '', withBasics }: { text: string | undefined; withBasics?: boolean }): VNode {
  const found = useMemo(() => findTerms(text, { withBasics }), [text, withBasics]);
  const parts: ComponentChild[] = [];
  let done = 0;
  for (const { term, start, end } of found) {
    parts.push(text.slice(done, start), <Mention key={term.name} term={term} words={text.slice(start, end)} />);
    done = end;
  }
  return <>{[...parts, text.slice(done)]}</>;
}

function Mention({ term, words }: { term: Term; words: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const id = useId();
  const anchor = useRef<HTMLSpanElement>(null);
  const tip = useRef<HTMLSpanElement>(null);

  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    const follow = (): void => place(tip.current!, anchor.current!);
    const dismiss = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      // The same key zooms the map out.
      event.stopPropagation();
      setOpen(false);
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('keydown', dismiss, options);
    window.addEventListener('scroll', follow, options);
    tip.current!.showPopover();
    follow();
    return () => listening.abort();
  }, [isOpen]);

  return (
    <span
      ref={anchor}
      class="term"
      role="term"
      tabIndex={0}
      // Keeps the tooltip of whatever it is inside from showing as well.
      title=""
      aria-describedby={isOpen ? id : undefined}
      onMouseEnter={() => setOpen(true)}
      onMouseLeave={() => setOpen(false)}
      onFocus={() => setOpen(true)}
      onBlur={() => setOpen(false)}
    >
      {words}
      {isOpen && (
        <span ref={tip} id={id} class="definition" role="tooltip" popover="manual">
          <b>{term.name}</b> {term.definition}
        </span>
      )}
    </span>
  );
}

/** Above the words, where it hides nothing that is still to be read, unless there is no room. */
function place(tip: HTMLElement, anchor: HTMLElement): void {
  const [words] = anchor.getClientRects();
  if (!words) return;
  tip.style.left = '0';
  const { width, height } = tip.getBoundingClientRect();
  // Not clientWidth, which counts the empty gutter of the scroll bar, where nothing is drawn.
  const furthest = document.documentElement.offsetWidth - width - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(words.left, furthest))}px`;
  tip.style.top = `${words.top - height >= MARGIN ? words.top - height : words.bottom}px`;
}
