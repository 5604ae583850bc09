import type { VNode } from 'preact';
import type { ShownHeap } from '../../../protocol/webview';
import { AskBox } from '../parts/ask-box';
import '../parts/invitation.css';
import { askForStory } from './object-links';
import './story.css';
import { StoryView } from './story-view';
import { VariableButtons } from '../parts/variable-buttons';

export function StoryPanel({ heap }: { heap: ShownHeap }): VNode {
  return (
    <div class="sheet">
      <h1 class="spoken">Life Story</h1>
      <AskBox
        placeholder="A variable, or the #id of any object, live or dead"
        action="Tell"
        clears
        onAsk={askForStory}
      />
      {heap.storyOf === undefined ? (
        <Prompt heap={heap} />
      ) : (
        <StoryView key={heap.storyOf} heap={heap} object={heap.storyOf} />
      )}
    </div>
  );
}

function Prompt({ heap }: { heap: ShownHeap }): VNode {
  return (
    <section class="invitation">
      <h2>When did it die, and what killed it?</h2>
      <p class="quiet">
        Type a variable or an identity such as <code>#42</code>, or click a cell in the block map
        {heap.namedCells.length > 0 && ' or one of these variables'}. Objects are numbered from <code>#1</code> as they
        are allocated.
      </p>
      <VariableButtons cells={heap.namedCells} onPick={({ cell }) => void askForStory(cell)} />
    </section>
  );
}
