import { type Buckets, protocol, workBucket } from '../../api';
import { mmtk } from './upstream';

export const PHASES: Buckets = {
  prepare: workBucket(
    'Prepare',
    'The script is stopped. Next, the mark bits are cleared, the blocks to evacuate are chosen by their holes, and the roots are cut into packets.',
  ),
  closure: workBucket(
    'Closure',
    'Next, the workers mark what the roots lead to, and its lines. An object in a chosen block is copied instead, unless it is pinned or there is no room.',
  ),
  refClosure: workBucket(
    'WeakRefClosure',
    'Everything that the roots lead to has been marked or copied. Next, weak references are cleared or updated, and whatever they keep alive is traced too.',
  ),
  refForwarding: workBucket(
    'RefForwarding',
    'Whatever is neither marked nor forwarded now is dead. Next, the dead have their destructors run.',
  ),
  release: workBucket(
    'Release',
    'Next, each block is swept by its line marks: with none it is given back, and with holes it is kept for reuse.',
  ),
  final: workBucket('Final', 'Next, the script goes on, and fills the holes before it takes a clean block.'),
};

const space = (symbol: string): ReturnType<typeof mmtk> => mmtk('policy/immix/immixspace.rs', `ImmixSpace::${symbol}`);

export const MARK = protocol('attempt mark', space('attempt_mark'), {
  load: ['load', "load the object's mark bit; if it is set, there is nothing to do"],
  set: ['cas', 'compare and swap it to 1; the thread that succeeds scans the object, and marks its lines'],
});

export const EVACUATE = protocol('opportunistic copy', space('trace_object_with_opportunistic_copy'), {
  claim: ['local', "attempt to forward the object; a loser waits, and takes the winner's answer"],
  marked: ['load', 'the winner loads the mark bit; if it is set, the object has been left in place already'],
  copy: ['local', 'otherwise it copies and forwards the object, unless that is pinned or there is no room'],
  stay: ['local', 'an object that stays is marked, and only then are its forwarding bits cleared'],
});

export const SWEEP = protocol('sweep a block', mmtk('policy/immix/block.rs', 'Block::sweep'), {
  forget: ['store', 'forget the objects that are not marked'],
  count: ['load', 'count the marked lines and the holes'],
  decide: ['store', 'with no marked line, give the block back; with a hole, list it as reusable'],
});
