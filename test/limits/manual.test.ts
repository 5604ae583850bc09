import fs from 'node:fs';
import { expect, it } from 'vitest';
import { MAX_PASTED_WORDS } from '../../core/decode/pasted-words';
import { MAX_COUNT, MAX_DUMP_BYTES } from '../../core/dumps/reader';
import { MAX_SHAPES } from '../../core/heap/shapes';
import { MAX_ALLOCATION_SITES } from '../../core/language/bytecode';
import * as text from '../../core/language/limits';
import { MAX_STACK_INTS, MAX_TOTAL_STACK_INTS } from '../../core/machine/frames';
import { MAX_THREADS } from '../../core/machine/machine';
import { MAX_GC_THREADS, MAX_HEAP_BYTES } from '../../core/options/common';
import { MAX_BRACKETS, MAX_LENGTH } from '../../core/query/parser';
import { MAX_WATCHED_BYTES } from '../../server/adapter/worker/breakpoints/things/addresses';
import { MAX_VARIABLES } from '../../server/adapter/worker/requests/stack';
import { MAX_READ_BYTES } from '../../server/adapter/worker/requests/things';
import { MAX_FRAMES } from '../../server/adapter/worker/views/stack';
import { MAX_HELD_CHARACTERS } from '../../server/cli/held-output';
import { MAX_FILE_BYTES } from '../../server/read-script';

const UNITS = { '': 1, MB: 2 ** 20, GB: 2 ** 30 };

it("the manual's limits are the code's", () => {
  const page = fs.readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| (.+?) \| ([\d,]+) ?(\w*) \|/gm)];
  const stated = rows.map(([, what, number, unit]) => [what, Number(number.replaceAll(',', '')) * UNITS[unit]]);
  expect(Object.fromEntries(stated)).toEqual({
    characters: text.MAX_SCRIPT_CHARACTERS,
    'blocks and brackets inside one another': text.MAX_NESTING,
    'values and prefix operators in a statement': text.MAX_TERMS,
    'places that allocate': MAX_ALLOCATION_SITES,
    '`option` lines': text.MAX_OPTION_LINES,
    'errors shown': text.MAX_ERRORS,
    'warnings shown': text.MAX_WARNINGS,
    heap: MAX_HEAP_BYTES,
    "a thread's stack": 4 * MAX_STACK_INTS,
    'the stacks of all threads': 4 * MAX_TOTAL_STACK_INTS,
    'script threads at once': MAX_THREADS,
    'collector threads': MAX_GC_THREADS,
    'shapes of object': MAX_SHAPES,
    'characters printed under `--json`': MAX_HELD_CHARACTERS,
    'characters in a condition or expression': MAX_LENGTH,
    'pairs of brackets in it': MAX_BRACKETS,
    'bytes that one `gc:changed` watches': MAX_WATCHED_BYTES,
    'bytes in one `readMemory` request': MAX_READ_BYTES,
    'frames in one reply': MAX_FRAMES,
    'variables in one reply': MAX_VARIABLES,
    "a script, a collector's source or a saved file": MAX_FILE_BYTES,
    'a heap dump': MAX_DUMP_BYTES,
    'objects in a dump, and references': MAX_COUNT,
    'words given to `decode`': MAX_PASTED_WORDS,
  });
});
