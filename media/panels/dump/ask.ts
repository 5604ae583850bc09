import { useEffect, useState } from 'preact/hooks';
import type { Questions, ViewerAction } from '../../../protocol/dump-viewer';
import { request } from '../host/channel';
import type { Answer } from '../host/use-answer';

export function ask<Name extends keyof Questions>(
  question: Name,
  args: Questions[Name]['args'],
): Promise<Questions[Name]['result']> {
  return request('askDump', { question, args }) as Promise<Questions[Name]['result']>;
}

export function act(action: ViewerAction): Promise<unknown> {
  return request('actOnDump', { action });
}

/** The last answer stands until the next arrives, so that paging does not flicker. Without `args` there is none. */
export function useAsked<Name extends keyof Questions>(
  question: Name,
  args: Questions[Name]['args'] | undefined,
): Answer<Questions[Name]['result']> {
  const [answer, setAnswer] = useState<Answer<Questions[Name]['result']>>({});
  useEffect(() => {
    if (!args) return setAnswer({});
    let wanted = true;
    ask(question, args).then(
      (value) => wanted && setAnswer({ value }),
      ({ message }: Error) => wanted && setAnswer({ error: asSentence(message) }),
    );
    return () => (wanted = false);
  }, [question, JSON.stringify(args)]);
  return answer;
}

/** Errors are worded to follow `error:` on the command line. */
export function asSentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (clause.endsWith('.') ? '' : '.');
}
