import { expect, test } from 'vitest';
import { expressionAt } from '../../extension/inline/expressions';

// The bar marks the column that is pointed at.
test.each([
  ['  li|st.next.value = 1;', 'list'],
  ['  list|.next = null;', 'list'],
  ['  list.ne|xt.value = 1;', 'list.next'],
  ['  x = o.obj|ect[i].int[0];', 'o.object[i]'],
  ['  print("a", |node);', 'node'],
  ['  print("the li|st");', undefined],
  ['  gc(); // frees li|st', undefined],
  ['  /* li|st */ gc();', undefined],
  ['  x = 0x|ff;', undefined],
  ['  a = b; |', undefined],
])('%s', (marked, expected) => {
  const line = marked.replace('|', '');
  const span = expressionAt(line, marked.indexOf('|'));
  expect(span?.text).toBe(expected);
  if (span) expect(line.slice(span.start, span.end)).toBe(expected);
});
