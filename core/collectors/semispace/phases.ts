import { type Buckets, workBucket } from '../toolkit/cycle/buckets';

export const PHASES: Buckets = {
  prepare: workBucket(
    'Prepare',
    'The script is stopped. Next, the two copy spaces swap roles, and the roots are cut into packets for the workers.',
  ),
  closure: workBucket(
    'Closure',
    'Next, the workers take packets of slots. Each copies what a slot leads to, unless that is forwarded already, and stores the new address in the slot.',
  ),
  refClosure: workBucket(
    'RefClosure',
    'Everything that the roots lead to has been copied or marked. Next, weak references are cleared or updated, and whatever they keep alive is copied too.',
  ),
  refForwarding: workBucket(
    'RefForwarding',
    'Whatever is not forwarded now is dead. Next, the dead have their destructors run, and the list of the rest gets their new addresses.',
  ),
  release: workBucket(
    'Release',
    'No slot leads into from-space any more. Next, it is given back whole, and the unmarked large objects are freed.',
  ),
  final: workBucket('Final', 'The survivors are all in to-space. Next, the script goes on, and allocates after them.'),
};
