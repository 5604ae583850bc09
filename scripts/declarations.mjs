// Writes the types of core/api.ts to dist/types: only the declarations that its exports lead to, and of the types
// named in core/api-members.json only the members listed there. Whatever is written is promised to users.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { ROOT } from './programs.mjs';

const ENTRY = path.join(ROOT, 'core/api.ts');
const OUT = path.join(ROOT, 'dist/types');
const MEMBERS = new Map(Object.entries(JSON.parse(fs.readFileSync(path.join(ROOT, 'core/api-members.json'), 'utf8'))));

export function writeDeclarations() {
  const declarationsOf = declarationEmitter();
  /** By source file: its statements, and the text of those that are needed. */
  const modules = new Map();

  const need = (file, name) => {
    if (!modules.has(file)) modules.set(file, { statements: declarationsOf(file), kept: new Map() });
    const { statements, kept } = modules.get(file);
    for (const part of statements.flatMap(partsOf)) {
      if (kept.has(part) || (name !== undefined && part.name?.text !== name)) continue;
      const { text, uses, from } = describe(part);
      kept.set(part, text);
      for (const used of uses) need(from ? `${path.resolve(path.dirname(file), from)}.ts` : file, used);
    }
  };
  need(ENTRY, undefined);

  fs.rmSync(OUT, { recursive: true, force: true });
  for (const [file, { kept }] of modules) {
    const texts = [...kept].sort(([a], [b]) => a.pos - b.pos).map(([, text]) => text);
    const out = path.join(OUT, path.relative(ROOT, file).replace(/\.ts$/, '.d.ts'));
    fs.mkdirSync(path.dirname(out), { recursive: true });
    fs.writeFileSync(out, `${texts.join('\n')}\nexport {};\n`);
  }
}

function declarationEmitter() {
  const { config } = ts.readConfigFile(path.join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const program = ts.createProgram([ENTRY], {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options,
    ...{ noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
    ...{ lib: ['lib.es2023.d.ts'], types: [] },
  });
  return (file) => {
    const source = program.getSourceFile(file);
    if (source === undefined) throw new Error(`The interface leads outside the project, to ${file}.`);
    let text;
    program.emit(source, (_, emitted) => (text = emitted), undefined, true);
    return ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true).statements;
  };
}

/** The nodes that each bring in one name. */
function partsOf(statement) {
  if (ts.isImportDeclaration(statement)) return statement.importClause.namedBindings.elements;
  if (ts.isExportDeclaration(statement)) return statement.exportClause.elements;
  return ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
}

/** A part's text and the names that it uses, which are in the module `from`, or else in its own. */
function describe(part) {
  const statement = ts.findAncestor(part, ({ parent }) => ts.isSourceFile(parent));
  if (statement.moduleSpecifier) {
    const [verb, from] = [ts.isImportSpecifier(part) ? 'import' : 'export', statement.moduleSpecifier.text];
    const text = `${verb} ${statement.isTypeOnly ? 'type ' : ''}{ ${part.getText()} } from '${from}';`;
    return { text, uses: [(part.propertyName ?? part.name).text], from };
  }
  const promised = part.members && MEMBERS.get(part.name.text);
  if (!promised) return { text: statement.getFullText().trim(), uses: namesIn(statement) };

  const members = promised.flatMap((name) => {
    const found = part.members.filter((member) => member.name?.text === name);
    if (found.length === 0) throw new Error(`${part.name.text}.${name} is promised to users, and is gone.`);
    return found;
  });
  const comment = part.getFullText().slice(0, part.getLeadingTriviaWidth()).trimStart();
  const body = members.map((member) => member.getFullText()).join('');

  return { text: `${comment}export interface ${part.name.text} {${body}\n}`, uses: members.flatMap(namesIn) };
}

/** Of the types and values that a declaration refers to. */
function namesIn(node) {
  if (ts.isIdentifier(node)) return node.parent.name === node ? [] : [node.text];
  return node.getChildren().flatMap(namesIn);
}
