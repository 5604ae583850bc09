import type { Fault } from '../../fault';

export const FORWARDED_STATE_BEFORE_POINTER: Fault = {
  name: 'forwarded-state-before-pointer',
  kind: 'race',
  wentWrong:
    'Where the forwarding bits and the pointer lie in different words, the bits were set to 11 first. A worker that saw them could read the word before the pointer was in it.',
  safeguard: 'The pointer is stored first, and the bits second.',
  breaks: 'forwarded-has-pointer',
  source: { title: 'mmtk-core #260', url: 'https://github.com/mmtk/mmtk-core/pull/260' },
};
