// From a user's TypeScript or JavaScript to the CommonJS that is run, line for line. It is a bundle of its own.
import path from 'node:path';
import { parse } from 'acorn';
import { transform } from 'sucrase';
import { instrument, type Instrumented } from './instrument';

export { objectionTo } from './pure';

/** A mistake is returned and not thrown, since the caller's bundle has error classes of its own. */
export type Translation = Instrumented | { readonly mistake: string; readonly line: number };

/** With `firstStatement`, the code also reports each statement that it runs, numbered from there. */
export function translate(file: string, text: string, firstStatement?: number): Translation {
  try {
    const { code } = transform(text, {
      transforms: /ts$/i.test(path.extname(file)) ? ['typescript', 'imports'] : ['imports'],
      disableESTransforms: true,
    });
    const program = parse(code, { ecmaVersion: 'latest', locations: true, preserveParens: true });
    return instrument(code, program, firstStatement);
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    if (loc === undefined) throw error;
    return { mistake: message.replace(/ \(\d+:\d+\)$/, ''), line: loc.line };
  }
}
