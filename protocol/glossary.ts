// The one glossary, for the panels, the tours and the editor's hovers.

export interface Term {
  readonly name: string;
  /** A regular expression for its spellings. Its first letter may also be a capital. */
  readonly spellings: string;
  readonly definition: string;
  /** In nearly every sentence of a panel, so it is defined only where a newcomer is being shown round. */
  readonly isBasic: boolean;
}

type Row = readonly [name: string, spellings: string, definition: string];

const BASIC: readonly Row[] = [
  ['heap', 'heaps?', 'The memory in which a program makes its objects, and which the collector looks after.'],
  ['cell', 'cells?', 'A piece of the heap with room for one object.'],
  ['block', 'blocks?', 'A stretch of memory that is handed out, swept and given back as a unit.'],
  ['slot', 'slots?', 'A place that holds one value, such as a reference in a field of an object.'],
  ['live', 'live(?:ness)?', 'Kept by the collector. It must keep all that is reachable, and may keep more.'],
  ['garbage', 'garbage', 'Objects that the program can never use again, because no root leads to them.'],
  ['marking', 'mark(?:ed|ing|s)?', 'Following references from the roots, and noting each object that is found.'],
  ['reachable', '(?:un)?reachable', 'At the end of a chain of references that starts at a root.'],
  ['header', 'headers?', 'The first bytes of an object, which give its type and hold bits for the runtime.'],
  ['worker', 'workers?', "One of the collector's own threads."],
  ['VM', 'J?VM', 'A virtual machine: the system that runs a program, and of which the collector is a part.'],
  ['tracker', 'trackers?', 'A variable with which a script can watch an object without keeping it alive.'],
  ['collection', 'collections?', 'One round of finding what is still in use, so that the rest can be reused.'],
];

// prettier-ignore
const TECHNICAL: readonly Row[] = [
  ['root', 'roots?', 'A reference that the program can use directly, such as a variable. Tracing starts from these.'],
  ['tracing', 'trac(?:ed|es|ing)', 'Following references from object to object, to find all that is reachable.'],
  ['grey', 'grey', 'Reached by the collector, with its fields still to be scanned.'],
  ['black', 'black', 'Reached by the collector, and its fields scanned.'],
  ['white', 'white', 'Not reached by the collector, so far.'],
  ['mutator', 'mutators?', 'The program, as the collector sees it: the threads that make and change objects.'],
  ['sweep', 'sweep(?:s|ing|er)?|(?:un)?swept', 'To go through memory after marking, and reclaim the cells of dead objects.'],
  ['floating garbage', 'floating garbage', 'Unreachable objects that the collector keeps for now. A later collection finds them.'],
  ['conservative', 'conservative(?:ly)?', 'Taking any word that looks like the address of an object for a reference to it.'],
  ['ambiguous word', 'ambiguous (?:word|root)s?', 'A word that may be a pointer, or only a number that looks like one.'],
  ['interior pointer', 'interior pointers?', 'An address in the middle of an object, rather than at its start.'],
  ['mark bit', 'mark bits?', 'The bit that says that marking has reached an object.'],
  ['mark stack', 'mark (?:stack|queue)s?', 'The grey objects, waiting for their fields to be scanned.'],
  ['bitmap', 'bitmaps?', 'A table of bits kept apart from the objects, with a bit for each place where one can start.'],
  ['free list', 'free[ -]list(?:s|ed)?', 'A chain of free cells, linked through the cells themselves, from which to allocate.'],
  ['bump allocation', 'bump(?:s|ed|ing)?', 'Allocating by moving a pointer on through free memory.'],
  ['size class', 'size class(?:es)?', 'One of a fixed set of cell sizes. An object gets the smallest that it fits.'],
  ['large-object space', 'large-object space', 'Where objects that are too big for a block are kept. They are never copied.'],
  ['destructor', 'destructors?', 'Clean-up code of the runtime, run for a dead object before its memory is used again.'],
  ['stop-the-world', 'stop-the-world', 'With every thread of the program stopped, so that the collector has the heap to itself.'],
  ['concurrent', 'concurrent(?:ly)?', 'Done by the collector while the program goes on running.'],
  ['fixpoint', 'fixpoint', 'The state in which another round of marking would find nothing new.'],
  ['closure', 'closure', 'All that can be reached from the roots; also the phase that finds it.'],
  ['packet', 'packets?', 'A batch of work that one collector thread takes at a time.'],
  ['CAS', 'CAS', 'Compare-and-swap: one atomic step that changes a value only if it is still the one expected.'],
  ['fence', 'fences?', "An instruction that keeps a thread's memory accesses in order, as other threads see them."],
  ['spin', 'spin(?:s|ning)?|spun', 'To wait by reading a value again and again, until another thread changes it.'],
  ['barrier', 'barriers?', "A little of the collector's code that runs when the program loads or stores a reference."],
  ['write barrier', 'write barriers?', "The collector's code that runs when the program stores a reference in the heap."],
  ['read barrier', '(?:read|load|load-reference) barriers?', "The collector's code that runs when the program loads a reference from the heap."],

  ['eden', 'eden', 'The young objects: those allocated since the last collection.'],
  ['eden collection', 'eden collections?', 'A collection that judges only the young objects, and keeps all the old ones.'],
  ['full collection', 'full collections?', 'A collection that judges every object, old and young.'],
  ['nursery', 'nursery', 'The space in which new objects are allocated, and which is collected most often.'],
  ['mature space', 'mature(?: space)?', 'Where objects go once they have survived the nursery.'],
  ['promotion', 'promot(?:ed|es|ion)', 'Moving a surviving young object in among the old ones.'],
  ['remembered set', 'remembered[ -]sets?', 'The old objects or slots that may lead to young objects, as noted by the write barrier.'],
  ['card', 'cards?', 'A small stretch of the heap with a flag, which the write barrier sets on a store into it.'],

  ['atom', 'atoms?', "JavaScriptCore's unit of 16 bytes. A cell is a whole number of atoms, and each has a mark bit."],
  ['zap', 'zap(?:s|ped|ping)?', "To zero the start of a destroyed cell's header, so that no later sweep destroys it again."],
  ['directory', 'director(?:y|ies)', "JavaScriptCore's list of the blocks of one cell size and kind, with a few bits about each."],
  ['version', '(?:marking |newly-allocated )?versions?', "A number kept with a block's bitmap. The bits are current only while it equals the heap's."],
  ['stale marks', 'stale (?:marks?|bits?|bitmaps?)', "Bits whose version is not the heap's: they were set for an earlier collection."],
  ['newly-allocated bit', 'newly-allocated bits?', "A block's second bitmap, for cells that are live although they have no current mark."],
  ['precise allocation', 'precise allocations?', "JavaScriptCore's name for a cell that is allocated by itself, outside any block."],
  ['footer', 'footer', 'The end of a block (its front, in WebKit since 2022), with its lock, versions and bitmaps.'],
  ['retired', 'retired', 'Of a block: so full of marked cells that it is not worth sweeping for room.'],
  ['scribble', 'scribbl(?:e|es|ed|ing)', 'To fill free cells with a telltale pattern, so that a use after freeing shows.'],
  ['optimistic read', 'optimistic read', 'Reading without taking the lock, and then checking that nobody took it meanwhile.'],

  ['from-space', 'from-space', 'The memory that a collection is copying objects out of.'],
  ['to-space', 'to-space', 'The memory that a collection is copying objects into, and where they stay.'],
  ['forwarded', 'forwarded', "Of an object: copied, with the copy's address left behind in the original."],
  ['forwarding pointer', 'forwarding (?:pointer|word|address)s?|forwardee', 'The address of the copy, written into the original of an object that has moved.'],
  ['forwarding bits', 'forwarding bits', "MMTk's two bits for each object: 00 not forwarded, 10 being forwarded, 11 forwarded."],
  ['GC byte', 'GC byte', "The byte of an object's header that the VM leaves to MMTk."],
  ['stale copy', 'stale cop(?:y|ies)', 'The original of an object that has moved. It only tells where the object went.'],
  ['publish', '(?:un)?publish(?:es|ed|ing)?', "To store a finished copy's address where other threads will find it."],
  ['copy reserve', 'copy reserve', 'Memory that is kept free so that there is room to copy the survivors.'],
  ['evacuate', 'evacuat(?:e|es|ed|ing|ion)', 'To copy the live objects out of an area, so that all of it can be reused.'],
  ['compaction', 'compact(?:ion|ed)', 'Moving the live objects together, so that the free memory is in one piece.'],
  ['pinned', 'pinned', 'Of an object: not allowed to move.'],
  ['hole', 'holes?', 'In Immix, a run of free lines in a block, into which new objects are allocated.'],
  ['line mark', 'line marks?', 'In Immix, the flag that keeps a line, a small part of a block, from being reused.'],

  ['poisoned', '(?:un|de)?poison(?:s|ed)?', 'Of a reference: stored with its low bit set, so that code which skips the barrier fails.'],
  ['plan', 'plans?', "MMTk's word for a whole collector, put together from its building blocks."],
  ['boot image', 'boot[ -]image', "The objects that Jikes RVM starts with, built ahead of time. Here it holds a script's globals."],
  ['mark state', 'mark state', "The value in an object's header that means marked. It changes at each collection."],

  ['region', 'regions?', 'One of the equal parts of the heap, which are filled, evacuated and freed one by one.'],
  ['TAMS', 'TAMS', 'Top at mark start: how far a region was filled when marking began. Objects above it count as marked.'],
  ['SATB', 'SATB', 'Snapshot at the beginning: marking keeps all that was reachable when it began.'],
  ['collection set', 'collection set|cset', 'The regions that this cycle has chosen to evacuate.'],
  ['update watermark', '(?:update )?watermarks?', "A region's top when evacuation began. Only objects below it can hold old addresses."],
  ['mark word', 'mark words?', "The first word of a HotSpot object's header: lock bits, age and hash, or a forwarding pointer."],
  ['heal', 'heal(?:s|ed|ing)?', "To replace an old address in the slot that it was loaded from with the copy's."],
  ['humongous', 'humongous', 'Of an object: larger than a region, so that it takes several in a row.'],
  ['trash', 'trash', 'A region with nothing live in it, waiting to be recycled.'],
  ['degenerated', 'degenerate[sd]?', 'Of a concurrent cycle: out of room, and so finished with the program stopped.'],
  ['filler', 'fillers?', 'A dummy object over unused memory, so that the heap can still be walked object by object.'],
  ['klass', 'klass', "HotSpot's record of an object's class, which the header names."],
  ['compact header', 'compact headers?', "A HotSpot header that keeps the object's class inside the mark word."],

  ['referent', 'referents?', 'The object that a weak reference or handle leads to.'],
  ['weak reference', 'weak references?', 'A reference that does not keep its object alive, and is cleared when that dies.'],
  ['soft reference', 'soft references?', 'A reference that keeps its object alive until memory runs short.'],
  ['phantom reference', 'phantom references?', 'A reference that is cleared only once not even a finalizer can reach its object.'],
  ['weak handle', 'weak handles?', 'An entry in a table outside the heap, which leads to an object without keeping it alive.'],
  ['ephemeron', 'ephemerons?', 'A key and a value. It keeps the value alive only while something else keeps the key.'],
  ['finalizer', 'finalizers?', 'A function of the program that is called with an object after that has become unreachable.'],
  ['resurrection', 'resurrect(?:s|ed|ion)?', 'Making a dead object reachable again, so that its finalizer can use it.'],
  ['OopStorage', 'OopStorages?', "HotSpot's table of references outside the heap, in blocks that threads can share out."],
  ['serial phase', 'serial(?: phases?)?', 'A phase that one thread does alone.'],
  ['JNI', 'JNI', 'The Java Native Interface, through which C code holds and uses Java objects.'],
  ['JVMTI', 'JVMTI', "The JVM's interface for debuggers and profilers, which can put a tag on any object."],
  ['JFR', 'JFR', 'JDK Flight Recorder, which keeps samples of allocated objects to look for leaks.'],

  ['dominator', 'dominat(?:ors?|es|ed)', 'An object that lies on every path from the roots to another.'],
  ['shallow size', 'shallow(?: size)?', "An object's own bytes, without those of anything that it leads to."],
  ['retained size', 'retained(?: size)?', 'The bytes that would be freed if this object were: its own, and all that only it keeps.'],
];

const termsOf = (rows: readonly Row[], isBasic: boolean): Term[] =>
  rows.map(([name, spellings, definition]) => ({ name, spellings, definition, isBasic }));

export const GLOSSARY: readonly Term[] = [...termsOf(TECHNICAL, false), ...termsOf(BASIC, true)];
