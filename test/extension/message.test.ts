import { expect, test } from 'vitest';
import { formatDiagnostic } from '../../core/language/format-diagnostic';
import { asDialogText } from '../../extension/message';

test.each(['/a/b.gcs', 'C:\\a b\\c.gcs'])(
  'a dialog gives the line of a mistake in %s, with no path or caret',
  (file) => {
    const span = { line: 2, column: 8, endLine: 2, endColumn: 12 };
    const text = formatDiagnostic(file, '{\r\n  root.lfet = null;\r\n}', { severity: 'error', message: 'No.', span });
    expect(asDialogText(text)).toBe('Line 2: No.\n\nroot.lfet = null;');
  },
);

test('and any other reason as it is', () => {
  expect(asDialogText('/a/b.gcs: no such file')).toBe('/a/b.gcs: no such file');
});
