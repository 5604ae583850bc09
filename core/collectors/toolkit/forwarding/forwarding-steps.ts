import type { Upstream } from '../../../../protocol/heap';
import { protocol } from '../../../machine/steps';
import { mmtk } from './upstream';

const source = (symbol: string): Upstream => mmtk('util/forwarding_word.rs', symbol);

export const ATTEMPT = protocol('attempt to forward', source('attempt_to_forward'), {
  load: ['load', 'load the GC byte; unless its forwarding bits are 00, another thread has the object'],
  claim: ['cas', 'compare and swap the bits from 00 to 10; on success this thread has won'],
  retry: ['load', 'on failure load the byte again, and start over'],
});

export const SPIN = protocol('spin and get forwarded object', source('spin_and_get_forwarded_object'), {
  wait: ['spin', 'while the bits are 10, load the GC byte again'],
  read: ['load', 'if they are 11, load the forwarding word and take the bits out of it'],
  stayed: ['local', 'if they are 00 again, the winner has left the object in place; 01 is invalid'],
});

export const FORWARD = protocol('forward object', source('forward_object'), {
  allocate: ['cas', "take room in to-space from the worker's bump allocator"],
  copy: ['store', 'copy the object, and add a word for its hash if it needs one'],
  unified: ['store', 'if the forwarding word holds the bits: store the pointer and 11 at once'],
  pointer: ['store', 'otherwise store the pointer'],
  state: ['store', '    store the bits 11, which must come second'],
});

export const CLEAR = protocol('clear forwarding bits', source('clear_forwarding_bits'), {
  load: ['load', 'load the GC byte'],
  clear: ['cas', 'compare and swap its forwarding bits to 00; on failure start over'],
});
