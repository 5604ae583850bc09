import { addCheckCommand } from './check';
import { addCompareCommand } from './compare';
import { addDecodeCommand } from './decode';
import { addDumpCommand } from './dump';
import { addExploreCommand } from './explore';
import { addFaultsCommand } from './faults';
import { addFigureCommand } from './figure';
import { addNewCommand } from './new';
import { startProgram } from './program';
import { addRunCommand } from './run';
import { addServerCommands } from './servers';

startProgram([
  addRunCommand,
  addExploreCommand,
  addCompareCommand,
  addNewCommand,
  addCheckCommand,
  addFaultsCommand,
  addFigureCommand,
  addDumpCommand,
  addDecodeCommand,
  addServerCommands,
]);
