import fs from 'node:fs';
import { OptionError } from '../../core/options/option';

/** `inputs` gives each path by what it is, such as `the script`. A slip in `--out` must not cost the user their work. */
export function refuseToOverwrite(file: string, what: string, inputs: Readonly<Record<string, unknown>>): void {
  if (!fs.existsSync(file)) return;
  for (const [name, input] of Object.entries(inputs)) {
    if (typeof input === 'string' && fs.existsSync(input) && fs.realpathSync(input) === fs.realpathSync(file))
      throw new OptionError(`cannot save ${what} as ${file}: it is ${name}; choose another place`);
  }
}
