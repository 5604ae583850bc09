// Writes the types of core/api.ts to dist/types: one file for each source file that they need.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { ROOT } from './programs.mjs';

const OUT = path.join(ROOT, 'dist/types');

/** A collector never has the machine, so what mentions it is no part of the interface. */
function hideTheMachine(context) {
  const mentions = (node) =>
    ts.isIdentifier(node) ? /^(Machine|Observer)$/.test(node.text) : ts.forEachChild(node, mentions);
  const kinds = [ts.isClassElement, ts.isTypeElement, ts.isFunctionDeclaration, ts.isImportDeclaration];
  const isHidden = (node) => kinds.some((is) => is(node)) && mentions(node);
  const visit = (node) => (isHidden(node) ? undefined : ts.visitEachChild(node, visit, context));
  return visit;
}

export function writeDeclarations() {
  const { config } = ts.readConfigFile(path.join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const program = ts.createProgram([path.join(ROOT, 'core/api.ts')], {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options,
    ...{ noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
    ...{ lib: ['lib.es2023.d.ts'], types: [], rootDir: ROOT, outDir: OUT },
  });
  fs.rmSync(OUT, { recursive: true, force: true });
  const sources = new Set([path.join(ROOT, 'core/api.ts')]);
  for (const source of sources) {
    const write = (file, text) => {
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        sources.add(`${path.resolve(path.dirname(source), fileName)}.ts`);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
    };
    const file = program.getSourceFile(source);
    if (file === undefined) throw new Error(`The interface leads outside the project, to ${source}.`);
    program.emit(file, write, undefined, true, { afterDeclarations: [hideTheMachine] });
  }
}
