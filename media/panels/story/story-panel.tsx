import type { VNode } from 'preact';

export function StoryPanel(): VNode | null {
  return null;
}
