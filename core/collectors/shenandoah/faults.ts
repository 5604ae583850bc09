import type { Fault } from '../fault';

const OOM_HANDLER_BUGS = { title: 'JDK-8253857', url: 'https://github.com/openjdk/jdk/pull/439' };

export const EVAC_IGNORES_OOM_FLAG: Fault = {
  name: 'evac-ignores-oom-flag',
  kind: 'race',
  wentWrong:
    'A thread joined the evacuating threads without looking at the out-of-memory flag. It could then forward an object whose original another thread had already settled for, and would write to.',
  safeguard: 'The flag is tested before every CAS that raises the count of evacuating threads.',
  breaks: 'to-space',
  source: OOM_HANDLER_BUGS,
};

export const NESTED_OOM_KEEPS_COUNT: Fault = {
  name: 'nested-oom-keeps-count',
  kind: 'race',
  wentWrong:
    'A thread that met the out-of-memory flag in a nested scope waited for the count of evacuating threads to reach zero, while it was still one of them.',
  safeguard: 'It leaves the count before it waits.',
  breaks: 'oom-wait-ends',
  source: OOM_HANDLER_BUGS,
};

export const KEEP_UPDATE_WATERMARK: Fault = {
  name: 'keep-update-watermark',
  kind: 'race',
  wentWrong:
    "After a failed evacuation the load barrier lets from-space addresses through. One that the program stored in a new object lay above its region's update watermark, where the degenerated cycle never looked.",
  safeguard: "A cycle that degenerates during evacuation raises each region's watermark to its top.",
  breaks: 'references-updated',
  source: { title: 'JDK-8323086', url: 'https://github.com/openjdk/jdk/pull/17285' },
};

export const SIZE_REREADS_HEADER: Fault = {
  name: 'size-rereads-header',
  kind: 'race',
  wentWrong:
    "Under compact identity hashes, two header bits say whether an object has grown. A thread that loaded them afresh to size its copy could get two bits of a rival's forwarding pointer instead.",
  safeguard: 'Sizes are worked out from the mark word that was loaded first, and found not to be forwarded.',
  breaks: 'copy-size',
  source: { title: 'JDK-8353849', url: 'https://github.com/openjdk/lilliput/pull/196' },
};

export const WEAK_LOAD_NO_KEEPALIVE: Fault = {
  name: 'weak-load-no-keepalive',
  kind: 'race',
  wentWrong:
    'In G1, which marks from a snapshot as Shenandoah does, resolving a weak JNI handle did not tell the marker. The program could then hold an object that was outside the snapshot, and about to be reclaimed.',
  safeguard: 'While marking is under way, a weak load queues its result for the markers.',
  breaks: 'snapshot',
  source: {
    title: 'JDK-8166188',
    url: 'https://mail.openjdk.org/pipermail/hotspot-dev/2017-January/025771.html',
  },
};

export const SHENANDOAH_FAULTS = [
  EVAC_IGNORES_OOM_FLAG,
  NESTED_OOM_KEEPS_COUNT,
  KEEP_UPDATE_WATERMARK,
  SIZE_REREADS_HEADER,
  WEAK_LOAD_NO_KEEPALIVE,
];
