// The package's own examples, which are seldom in the user's folder.
import path from 'node:path';
import { asArgument } from '../shown-paths';

/** Takes a path within the package, such as `examples/08-mark-sweep.gcs`, and gives one to paste into a shell. */
export function installedFile(file: string): string {
  return asArgument(path.join(__dirname, '..', file));
}

/** Help in which they are named by where they are installed. */
export function locatingExamples(help: string): () => string {
  return () => help.replace(/(?<= )examples\/\S*/g, installedFile);
}
