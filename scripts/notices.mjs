// Writes the licences of the packages that are in the bundles, which those licences require to travel with them.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './programs.mjs';

/** These come with another package already bundled inside them, where esbuild cannot see it. */
const HOLDS = { 'node_modules/@dagrejs/dagre': ['node_modules/@dagrejs/graphlib'] };

/** Takes esbuild's metafiles. */
export function writeNotices(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
  const folders = inputs
    .flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [])
    .flatMap((folder) => [folder, ...(HOLDS[folder] ?? [])]);
  const notices = new Set([...new Set(folders)].map((folder) => noticeOf(path.join(ROOT, folder))).sort());
  const sections = ["Tricolor's bundles include code from these packages.", ...notices];
  fs.writeFileSync(path.join(ROOT, 'dist', 'THIRD-PARTY-NOTICES.txt'), `${sections.join(`\n\n${'='.repeat(80)}\n`)}\n`);
}

function noticeOf(folder) {
  const read = (file) => fs.readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice|third-?party-?notices)/i.test(file));
  const texts = files.length > 0 ? files.map(read) : [licenceInReadme(read('README.md'))];
  if (texts.includes(undefined)) throw new Error(`${name} is in a bundle, but has no licence to ship with it.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

const licenceInReadme = (readme) => /^(?:#+ )?Licen[cs]e\b[^]*?(Copyright[^]*)/im.exec(readme)?.[1];
