import type { VNode } from 'preact';

export function TimelinePanel(): VNode | null {
  return null;
}
