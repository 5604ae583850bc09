import type { VNode } from 'preact';

export function GraphPanel(): VNode | null {
  return null;
}
