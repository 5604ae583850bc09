import type { VNode } from 'preact';
import { request } from '../host/channel';

/** `text` is an expression, an identity or an address. */
export async function askForStory(text: string): Promise<void> {
  await request('command', { name: 'showStory', argument: await request('identify', { text }) });
}

/** Text in which each object but `own` leads to its story. */
export function WithObjectLinks({ text, own }: { text: string; own: string }): VNode {
  const parts = text.split(/(#\d+)/).map((part, index) =>
    index % 2 === 0 || part === own ? (
      part
    ) : (
      <button key={index} class="link" title={`The life story of ${part}`} onClick={() => void askForStory(part)}>
        {part}
      </button>
    ),
  );
  return <>{parts}</>;
}
