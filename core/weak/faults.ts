import type { Fault } from '../collectors/fault';

export const WEAK_SCAN_BEFORE_CLOSURE: Fault = {
  name: 'weak-scan-before-closure',
  kind: 'sequential',
  wentWrong:
    'The soft references were scanned as soon as their referents had been kept alive, before those had been traced. A soft reference that only this tracing reached was neither updated nor cleared.',
  safeguard: 'The scan waits until everything that soft references keep alive has been traced.',
  breaks: 'weak-entry-current',
  source: { title: 'mmtk-core #1125', url: 'https://github.com/mmtk/mmtk-core/issues/1125' },
};
