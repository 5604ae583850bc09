// The paste box: header words from a real VM, in the same bit view as a run's. It needs no heap.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Decoded, LayoutList } from '../../../protocol/decode';
import { openChannel, request } from '../host/channel';
import type { Answer } from '../host/use-answer';
import { useKept, useKeptScroll } from '../host/use-kept';
import { Models, Problem } from '../parts/details';
import { plural } from '../parts/format';
import { Pager, pageStart } from '../parts/pager';
import { WordBits } from '../words/word-bits';
import './decode.css';

const WORDS_PER_PAGE = 32;
/** Each decoding starts a process, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;

export function DecodePanel(): VNode {
  const [text, setText] = useKept('text', '');
  const [wanted, setWanted] = useKept('layout', '');
  const [layouts, setLayouts] = useState<Answer<LayoutList>>({});
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    openChannel({ onPaste: setText });
    request('layouts', {}).then(
      (value) => setLayouts({ value }),
      ({ message }: Error) => setLayouts({ error: message }),
    );
    const offerBox = (): unknown =>
      document.activeElement === document.body && box.current?.focus({ preventScroll: true });
    window.addEventListener('focus', offerBox);
    if (document.hasFocus()) offerBox();
  }, []);
  useKeptScroll();

  const layout = layouts.value?.find(({ name }) => name === wanted) ?? layouts.value?.[0];
  const { value: decoded, error } = useDecoded(layout?.name, text);
  return (
    <main class="sheet decode">
      <h1 class="spoken">Header Words</h1>
      <textarea
        ref={box}
        aria-label="Header words"
        placeholder={'Paste 64-bit words as gdb, lldb or an hs_err file prints them:\n0x7ffe1230: 0x0000000700a01003'}
        rows={3}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <label>
        Decode as
        <select value={layout?.name} onChange={({ currentTarget }) => setWanted(currentTarget.value)}>
          {layouts.value?.map(({ name, description }) => (
            <option key={name} value={name}>
              {name}: {description}
            </option>
          ))}
        </select>
      </label>
      <Problem message={layouts.error ?? error} />
      <p class="spoken" role="status">
        {decoded && `${plural(decoded.words.length, 'word')} decoded as ${decoded.layout}.`}
      </p>
      {decoded && <Words words={decoded.words} />}
      <Models upstream={layout?.upstream} />
    </main>
  );
}

function useDecoded(layout: string | undefined, text: string): Answer<Decoded> {
  const [answer, setAnswer] = useState<Answer<Decoded>>({});
  useEffect(() => {
    if (layout === undefined || text.trim() === '') return setAnswer({});
    let wanted = true;
    const timer = setTimeout(() => {
      request('decode', { layout, text }).then(
        (value) => wanted && setAnswer({ value }),
        ({ message }: Error) => wanted && setAnswer({ error: message }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [layout, text]);
  return answer;
}

function Words({ words }: Pick<Decoded, 'words'>): VNode {
  const [wanted, setWanted] = useKept('first word', 0);
  const start = pageStart(wanted, WORDS_PER_PAGE, words.length);
  return (
    <>
      <Pager noun="words" start={start} size={WORDS_PER_PAGE} total={words.length} onTurn={setWanted} />
      <ol class="words" aria-label="Words">
        {words.slice(start, start + WORDS_PER_PAGE).map((word, offset) => (
          <WordBits key={start + offset} label={word.label ?? `${start + offset + 1}`} word={word} />
        ))}
      </ol>
    </>
  );
}
