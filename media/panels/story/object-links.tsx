import type { VNode } from 'preact';
import { request } from '../host/channel';
import { Glossed } from '../parts/glossed';

/** `text` is an expression, an identity or an address. */
export async function askForStory(text: string): Promise<void> {
  await request('command', { name: 'showStory', argument: await request('identify', { text }) });
}

/** Text in which each object but `own` leads to its story. */
export function WithObjectLinks({ text, own }: { text: string; own: string }): VNode {
  // An identity stays on one line with its type.
  const parts = text.split(/(#\d+(?: \w+)?)/).map((part, index) => {
    const [id] = part.split(' ');
    if (index % 2 === 0 || id === own) return <Glossed key={index} text={part} />;
    return (
      <button key={index} class="link" title={`The life story of ${id}`} onClick={() => void askForStory(id)}>
        {part}
      </button>
    );
  });
  return <>{parts}</>;
}
