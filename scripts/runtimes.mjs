// The runtimes whose heap dumps the tests read.
import { spawnSync } from 'node:child_process';

export const BUN = { name: 'bun', version: '1.3.11', program: 'bun', tests: 'the tests of Bun’s snapshots' };

export const JDK = {
  name: 'openjdk',
  version: '17',
  program: 'javac',
  tests: 'the tests of Java’s dumps',
  // Gzipped dumps came with Java 15. macOS has a `javac` that only offers to install one.
  suits: (javac) => Number(/^javac (\d+)/m.exec(spawnSync(javac, ['-version']).stdout ?? '')?.[1]) >= 17,
};
