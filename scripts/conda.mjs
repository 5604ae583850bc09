// Finds a program, or installs conda-forge's build of it into the user's cache.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findOnPath, isExecutable, run } from './programs.mjs';

export const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'tricolor');

const prefixOf = ({ name, version }) => path.join(CACHE, `${name}-${version}`);

/** Takes a package as { name, version, program }, and perhaps a test `suits` for a program that is on PATH. */
export function findProgram(wanted) {
  const cached = path.join(prefixOf(wanted), 'bin', wanted.program);
  const onPath = findOnPath(wanted.program);
  if (onPath && (wanted.suits?.(onPath) ?? true)) return onPath;
  return isExecutable(cached) ? cached : undefined;
}

/** The executable's path, or undefined when there is none and none can be installed. */
export function findOrInstall(wanted) {
  const found = findProgram(wanted);
  const micromamba = findOnPath('micromamba');
  if (found || !micromamba) return found;

  const { name, version } = wanted;
  const prefix = prefixOf(wanted);
  console.log(`Installing ${name} ${version} from conda-forge into ${prefix}`);
  fs.mkdirSync(CACHE, { recursive: true });
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge'];
  const installed = run(micromamba, [...create, `${name}=${version}`]) === 0 && findProgram(wanted);
  if (installed) return installed;
  // Half an installation would be taken for a whole one next time.
  fs.rmSync(prefix, { recursive: true, force: true });
  console.error(`${name} could not be installed.`);
  return undefined;
}
