import { type Buckets, workBucket } from '../../api';

export const PHASES: Buckets = {
  prepare: workBucket(
    'Prepare',
    'The script is stopped. Next, the roots are cut into packets. An eden collection adds the remembered slots; a full one swaps the mature spaces instead.',
  ),
  closure: workBucket(
    'Closure',
    'Next, the workers copy to the mature space whatever the packets lead to. An eden collection stops at old objects.',
  ),
  refClosure: workBucket(
    'WeakRefClosure',
    'Everything that the packets led to has been copied. Next, weak references are cleared or updated, and whatever they keep alive is copied too.',
  ),
  refForwarding: workBucket(
    'RefForwarding',
    'Whatever is being collected and is not forwarded now is dead. Next, the dead have their destructors run.',
  ),
  release: workBucket(
    'Release',
    'Next, the nursery is given back whole. A full collection also gives back the old mature space, and the unmarked large objects.',
  ),
  final: workBucket('Final', 'Every survivor is old now. Next, the script goes on, with an empty nursery.'),
};
