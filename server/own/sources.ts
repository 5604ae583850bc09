// Reads and runs the files of a user's collector.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as api from '../../core/api';
import { didYouMean } from '../../core/language/checker/spelling';
import type { OwnLine } from '../../core/machine/supervisor';
import { OptionError } from '../../core/options/option';
import { readScript } from '../read-script';
import { CollectorBug } from './bugs';
import { statementEvent } from './call-stacks';
import { describeTrace } from './describe-trace';
import type { StatementInfo } from './instrument';
import type { Runtime } from './runtime';
import { translator } from './translator';

interface SourceFile {
  readonly path: string;
  readonly lines: readonly string[];
  readonly module: { exports: unknown };
  /** The exports of each module that it imports. */
  readonly imports: unknown[];
}

export interface Statement extends StatementInfo {
  readonly file: SourceFile;
  readonly event: ReturnType<typeof statementEvent>;
  /** Breakpoints and steps stop only at the first statement of a line. */
  readonly startsLine: boolean;
}

const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '/index.ts', '/index.js'];
/** A line of a stack trace. A path may have parentheses too, so only the closing one tells that the call has a name. */
const CALL = /^ +at (?:(.*?) \((.*)\)|(.*))$/gm;
/** Imports become property reads, so a misspelt one would be `undefined` and no error. */
const NOT_EXPORTED = new Proxy(
  {},
  {
    get(plain, name): unknown {
      if (typeof name === 'symbol' || name in plain) return Reflect.get(plain, name);
      const hint = name === 'default' ? ' Import by name, in braces.' : didYouMean(name, Object.keys(api));
      throw new CollectorBug(`imports ${name}, which tricolor does not export${hint && `.${hint}`}`);
    },
  },
);
/** Plain data properties, which compiled code can take for constants. */
const API = Object.freeze({ __proto__: NOT_EXPORTED, ...api, __esModule: true });

export class Sources {
  /** In the order in which they were first imported. */
  readonly files = new Map<string, SourceFile>();
  /** Empty unless they were loaded for the debugger. */
  readonly statements: Statement[] = [];
  /** Those that name a statement's event. */
  private readonly places = new Set<string>();
  private readonly globals: Record<string, unknown>;

  constructor(
    private readonly runtime: Runtime,
    private readonly forDebugger: boolean,
  ) {
    this.globals = { $tricolor: runtime, ...runtime.globals() };
  }

  /** Line endings and a byte-order mark make no difference to it. */
  get hash(): string {
    const texts = [...this.files.values()].map(({ lines }) => lines);
    return bytesToHex(sha256(utf8ToBytes(JSON.stringify(texts)))).slice(0, 16);
  }

  /** Gives the file's exports. Throws an OptionError for a syntax error, and whatever the file throws. */
  run(given: string): unknown {
    const text = readScript(given).replace(/\r\n?/g, '\n');
    const file = fs.realpathSync.native(given);
    if (!this.files.has(file)) this.evaluate(file, text);
    return this.files.get(file)!.module.exports;
  }

  /** The user's own lines among the calls that led to the error, innermost first. */
  traceOf(error: unknown): OwnLine[] {
    const calls = error instanceof Error ? (error.stack ?? '').matchAll(CALL) : [];
    return [...calls].flatMap(([, name = '', namedPlace, barePlace]) => {
      const [, path, line] = /^(.*):(\d+):\d+$/.exec(namedPlace ?? barePlace) ?? [];
      const text = this.files.get(path)?.lines[Number(line) - 1];
      return text === undefined ? [] : { path, line: Number(line), text, name: name.replace(/^.*\.| \[as .*/g, '') };
    });
  }

  private evaluate(file: string, text: string): void {
    const lines = text.split('\n');
    const source = text.replace(/^#!.*/, '');
    const translation = translator().translate(file, source, this.forDebugger ? this.statements.length : undefined);
    if ('mistake' in translation) {
      const { line, mistake } = translation;
      const place = { path: file, line, text: lines[line - 1] ?? '', name: '' };
      throw new OptionError(describeTrace(`the collector has a syntax error: ${mistake}`, [place]));
    }
    const loaded: SourceFile = { path: file, lines, module: { exports: {} }, imports: [] };
    this.files.set(file, loaded);
    this.addStatements(loaded, translation.statements);

    const require = (name: string): unknown => loaded.imports[loaded.imports.push(this.import(name, file)) - 1];
    const { module } = loaded;
    const scope = { ...this.globals, require, module, exports: module.exports };
    const visible = { ...scope, __filename: file, __dirname: path.dirname(file) };
    // The inner function lets the file declare any of those names itself.
    const body = `return function () { 'use strict';\n${translation.code}\n};`;
    const outer = vm.compileFunction(body, Object.keys(visible), { filename: file, lineOffset: -1 });
    outer(...Object.values(visible)).call(module.exports);
    this.runtime.made(module.exports as object);
  }

  private addStatements(file: SourceFile, found: readonly StatementInfo[]): void {
    const firsts = new Map<string, StatementInfo>();
    for (const info of found) {
      const key = `${info.name} ${info.line}`;
      if (info.offset < (firsts.get(key)?.offset ?? Infinity)) firsts.set(key, info);
    }
    const starts = new Set(firsts.values());
    for (const info of found) {
      const place = `${path.basename(file.path)}:${info.line}`;
      const isPlain = starts.has(info) && !this.places.has(place);
      if (isPlain) this.places.add(place);
      const event = statementEvent(isPlain ? place : `${place} (${this.statements.length})`);
      this.statements.push({ ...info, file, event, startsLine: starts.has(info) });
    }
  }

  private import(name: string, from: string): unknown {
    if (name === 'tricolor') return API;
    if (!/^\.\.?(\/|$)/.test(name) || name.endsWith('.json')) return createRequire(from)(name);
    const base = path.resolve(path.dirname(from), name);
    // TypeScript has its users write `./list.js` for `./list.ts`.
    const candidates = [...ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts')];
    const found = candidates.find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
    if (found === undefined) throw new Error(`there is no file ${name} to import`);
    return this.run(found);
  }
}
