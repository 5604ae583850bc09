import fs from 'node:fs';
import path from 'node:path';
import { OptionError } from '../../core/options/option';
import { reasonFor } from '../read-script';

/** `inputs` gives each path by what it is, such as `the script`. A slip in `--out` must not cost the user their work. */
export function refuseToOverwrite(file: string, what: string, inputs: Readonly<Record<string, unknown>>): void {
  if (!fs.existsSync(file)) return;
  for (const [name, input] of Object.entries(inputs)) {
    if (typeof input === 'string' && fs.existsSync(input) && fs.realpathSync(input) === fs.realpathSync(file))
      throw new OptionError(`cannot save ${what} as ${file}: it is ${name}; choose another place`);
  }
}

/** Before a long job, so that its result has somewhere to go. */
export function checkPlace(file: string, what: string, flag: string): void {
  const refuse = (reason: string): never => {
    throw new OptionError(`cannot save ${what} as ${file}: ${reason}; choose another place with ${flag}`);
  };
  if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) refuse('it is a folder');
  try {
    fs.accessSync(path.dirname(file), fs.constants.W_OK);
  } catch (error) {
    refuse((error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such folder' : reasonFor(error));
  }
}
