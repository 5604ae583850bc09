// What is promised to users is what the manual lists, no more and no less.
import path from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import * as api from '../../core/api';

import manifest from '../../package.json';
import { ROOT } from '../../scripts/programs.mjs';
import { definitionIn } from '../../server/own/shape';
import { codeSpans, filesUnder, PAGES, read, rowsUnder } from './pages';

const MANUAL = PAGES.map(read).join('\n');
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found);

describe('the module', () => {
  const listed = (column: number) =>
    rowsUnder('docs/api.md', 'Exports')
      .flatMap((row) => codeSpans(row[column]))
      .sort();

  it('exports the values that the manual lists', () => expect(Object.keys(api).sort()).toEqual(listed(1)));

  it('exports the types that the manual lists', () => {
    const { statements } = ts.createSourceFile('api.ts', read('core/api.ts'), ts.ScriptTarget.Latest);
    const names = statements.flatMap(({ exportClause }) => exportClause.elements.map(({ name }) => name.text));
    expect(names.filter((name) => !(name in api)).sort()).toEqual(listed(2));
  });

  it('shows the members that the manual lists', () => {
    const rows = ['The host', 'Parts of the toolkit'].flatMap((heading) => rowsUnder('docs/api.md', heading));
    const documented = rows.flatMap(([type, names]) => codeSpans(names).map((name) => `${codeSpans(type)}.${name}`));
    const members = JSON.parse(read('core/api-members.json'));
    const promised = Object.entries(members).flatMap(([type, names]) => names.map((name) => `${type}.${name}`));
    expect(promised.sort()).toEqual(documented.sort());
  });

  it('ships types that say nothing of the interpreter, the debugger or the panels', () => {
    const shipped = filesUnder('dist/types')
      .filter((file) => file.endsWith('.d.ts'))
      .map(read)
      .join('\n');
    expect(shipped).toContain('interface Host');
    expect(shipped.match(/(class|interface|type) (Machine|Program|Frame|\w+Requests)\b/g)).toBeNull();
  });

  it('ships types that are enough for immix and gencopy', () => {
    const inCheckout = (file: string) => path.join(ROOT, file);
    const sources = ['immix', 'gencopy'].flatMap((name) => filesUnder(`core/collectors/${name}`));
    const options = { strict: true, lib: ['lib.es2023.d.ts'], types: [], useDefineForClassFields: false };
    const host = ts.createCompilerHost(options);
    host.readFile = (file) =>
      ts.sys.readFile(file)?.replace(/from '((\.\.\/)+)api'/, "from '$1../dist/types/core/api'");
    const program = ts.createProgram(sources.filter((file) => file.endsWith('.ts')).map(inCheckout), options, host);
    const ours = program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
    expect(program.getSourceFile(inCheckout('core/api.ts'))).toBeUndefined();
    expect(
      ts.formatDiagnostics(
        ours.flatMap((file) => program.getSemanticDiagnostics(file)),
        host,
      ),
    ).toBe('');
  });
});

describe('the manual names', () => {
  const { commands, configuration, colors } = manifest.contributes;
  const missing = (names: string[], text = MANUAL) => names.filter((name) => !text.includes(name));

  it("each of the editor's commands", () => expect(missing(commands.map(({ title }) => title))).toEqual([]));

  it('each setting and colour, and no other', () => {
    const declared = [...Object.keys(configuration.properties), ...colors.map(({ id }) => id)];
    expect(new Set(matches(read('docs/editor.md'), /`(tricolor\.(?!vsix)\w+)`/g))).toEqual(new Set(declared));
  });

  it('each flag of a command', () => {
    const flags = matches(filesUnder('server/cli').map(read).join('\n'), /[oO]ption\(\s*'(--[\w-]+)/g);
    expect(flags).toContain('--budget');
    // Editors pass these two to any language server.
    expect(missing(flags.filter((flag) => !['--stdio', '--clientProcessId'].includes(flag)))).toEqual([]);
  });

  it('each custom request, and no other', () => {
    const handlers = filesUnder('server/adapter/worker/requests').map(read).join('\n');
    const documented = rowsUnder('docs/debugging.md', 'Custom requests').flatMap(([names]) => codeSpans(names));
    expect(matches(handlers, /^ {2}'(tricolor\/\w+)'/gm).sort()).toEqual(documented.sort());
  });
});

it("no flag of a command that runs a collector can be that collector's own option", () => {
  const commands = filesUnder('server/cli')
    .map(read)
    .filter((source) => source.includes('addRunFlags(') && !source.includes("'lsp'"));
  const names = matches(commands.join('\n'), /[oO]ption\(\s*'--(?:no-)?([\w-]+)/g);
  const withOption = (name) => ({
    default: api.defineCollector({ name: 'mine', create() {}, options: [api.booleanOption(name, false, '')] }),
  });
  expect(names).toContain('workers');
  for (const name of names) expect(() => definitionIn(withOption(name)), name).toThrow('that name is taken');
});
