import { useEffect, useState } from 'preact/hooks';
import { keep, kept } from './channel';

/** State that survives hiding the panel. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => kept<Value>(key) ?? initial);
  return [
    value,
    (next) => {
      keep(key, next);
      setValue(next);
    },
  ];
}

/** Returns to where the panel was scrolled, as soon as enough of its content has arrived. */
export function useKeptScroll(): void {
  useEffect(() => {
    const target = kept<number>('scroll') ?? 0;
    const growth = new ResizeObserver(() => {
      window.scrollTo(0, target);
      if (window.scrollY >= target - 1) growth.disconnect();
    });
    growth.observe(document.body);
    for (const type of ['wheel', 'keydown', 'pointerdown']) {
      window.addEventListener(type, () => growth.disconnect(), { once: true, passive: true });
    }
    window.addEventListener('scroll', () => keep('scroll', window.scrollY));
  }, []);
}
