/** Functions that a program carries only if it calls them, since some built-ins change how the machine runs it. */
export const OPTIONAL_FUNCTIONS: Readonly<Record<string, string>> = {
  crowd: `
// Fills blocks of both storages, with handles that must survive and handles that need not.
int crowd(int count) {
  if (count == 0) { gcEden(); return 0; }
  object held = alloc(0, 1);
  held.int[0] = count;
  weakhandle kept = weakHandle("jni", held);
  weakhandle lost = weakHandle("vm", alloc(0, 1));
  int sum = crowd(count - 1);
  object found = getHandleReferent(kept);
  releaseHandle(kept);
  releaseHandle(lost);
  return sum + found.int[0];
}`,

  chain: `
// Each ephemeron's value leads to the key of the one made before it.
int chain(int length, int value) {
  object table = alloc(length, 0);
  object key = make(0, 3, value);
  object link = null;
  int i = 0;
  while (i < length) {
    link = alloc(1, 0);
    link.object[0] = key;
    key = alloc(0, 0);
    table.object[i] = asObject(ephemeron(key, link));
    i = i + 1;
  }
  link = null;
  gcConcurrent();
  gcEden();
  while (i > 0) {
    i = i - 1;
    ephemeron pair = asEphemeron(table.object[i]);
    assert(ephemeronKey(pair) == key, "an ephemeron has lost its key");
    link = ephemeronValue(pair);
    key = link.object[0];
  }
  return key.int[2];
}`,
};

/** Only the finalizer thread writes these globals while the thread that they belong to may read them. */
export function finalizersOf(id: number): string {
  return `
int finalized${id};
int shapes${id};
object revived${id};

void note${id}(object o) {
  shapes${id} = shapes${id} + o.int[0];
  finalized${id} = finalized${id} + 1;
}

void revive${id}(object o) { revived${id} = o; }

// An object that is in the queue keeps those that it leads to for one more collection.
void settle${id}(int due) {
  int rounds = 0;
  while ((finalized${id} < due) && (rounds <= due)) {
    gc();
    awaitFinalizers();
    rounds = rounds + 1;
  }
  awaitFinalizers();
}`;
}
