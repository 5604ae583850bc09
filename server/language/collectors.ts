import { COLLECTORS } from '../../core/collectors/registry';
import { Reporter } from '../../core/language/reporter';
import { parse } from '../../core/language/syntax/parser';
import { valueOf } from '../../core/options/option';
import { readScriptOptions } from '../../core/options/script-options';
import { COLLECTOR } from '../../core/options/table';
import type { CollectorChoice } from '../../protocol/language';

export function collectorChoice(text: string | undefined): CollectorChoice {
  const collectors = COLLECTORS.map(({ name, description }) => ({ name, description }));
  if (text === undefined) return { collectors };
  return { collectors, own: valueOf(COLLECTOR, readScriptOptions(parse(text, new Reporter()).options).settings) };
}
