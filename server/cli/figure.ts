import type { Command } from 'commander';

export function addFigureCommand(_program: Command): void {}
