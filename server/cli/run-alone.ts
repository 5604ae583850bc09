// The command line with `run` alone, whose start should not pay for the others.
import { startProgram } from './program';
import { addRunCommand } from './run';

startProgram([addRunCommand]);
