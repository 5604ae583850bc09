import { useEffect, useRef } from 'preact/hooks';

/** How long after a stop the editor may still come for the focus. */
const PATIENCE_MS = 1500;

/**
 * At every stop the editor takes the focus, and the next key would land in the script. After a call of the function
 * that this gives, the focus is taken back. Any other key, or the mouse, gives up the claim.
 */
export function useHeldFocus(revision: number): () => void {
  const claim = useRef<{ holder?: HTMLElement; timer?: ReturnType<typeof setTimeout> }>({}).current;
  useEffect(() => {
    const release = (): void => (claim.holder = undefined);
    const takeBack = (): void => {
      const { holder } = claim;
      if (holder) setTimeout(() => holder.focus({ preventScroll: true }));
    };
    window.addEventListener('blur', takeBack);
    window.addEventListener('keydown', release, { capture: true });
    window.addEventListener('pointermove', release);
    return () => {
      window.removeEventListener('blur', takeBack);
      window.removeEventListener('keydown', release, { capture: true });
      window.removeEventListener('pointermove', release);
    };
  }, []);
  useEffect(() => {
    clearTimeout(claim.timer);
    claim.timer = setTimeout(() => (claim.holder = undefined), PATIENCE_MS);
  }, [revision]);
  return () => {
    clearTimeout(claim.timer);
    claim.holder = document.activeElement as HTMLElement;
  };
}
