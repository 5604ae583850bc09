// A report for other programs.
import { escapeXml } from '../../core/figure/svg';
import { fullText, type Report, type Result, totalsOf } from './results';

/** To the schema `junit-10.xsd` of Jenkins's xUnit plugin, which has no place for points but the suite's properties. */
export function toJUnit(report: Report): string {
  const { failed, skipped, score, maxScore, seconds } = totalsOf(report);
  const { name, collector, level, results } = report;
  const counts = { name, tests: results.length, failures: failed, errors: 0, time: seconds.toFixed(3) };
  const properties = Object.entries({ collector, level, score, maxScore });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(counts)}>`,
    `  <testsuite${attributes({ ...counts, skipped })}>`,
    '    <properties>',
    ...properties.map(([key, value]) => `      <property${attributes({ name: key, value })}/>`),
    '    </properties>',
    ...results.map(testCase),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}

function testCase(result: Result): string {
  const { name, group, seconds, status, kind = '', message = '' } = result;
  const start = `    <testcase${attributes({ name, classname: group, time: seconds.toFixed(3) })}`;
  if (status === 'passed') return `${start}/>`;
  const text = fullText(result)
    .split(/\r?\n/)
    .map((line) => escapeXml(line.replaceAll('\t', ' ')));
  const inside =
    status === 'skipped'
      ? `<skipped${attributes({ message })}/>`
      : `<failure${attributes({ type: kind, message })}>${text.join('\n')}</failure>`;
  return `${start}>\n      ${inside}\n    </testcase>`;
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(`${value}`)}"`)
    .join('');
}

/** `results.json`. Gradescope adds up the tests, and knows no skipped ones. */
export function toGradescope(report: Report): string {
  const { seconds } = totalsOf(report);
  const tests = report.results
    .filter(({ status }) => status !== 'skipped')
    .map((result) => ({
      name: result.name,
      status: result.status,
      score: result.status === 'passed' ? result.points : 0,
      max_score: result.points,
      output: fullText(result) || undefined,
      visibility: result.visibility,
    }));
  const formats = { test_name_format: 'text', test_output_format: 'text' };
  const score = tests.length === 0 ? 0 : undefined;
  return `${JSON.stringify({ score, execution_time: Math.ceil(seconds), ...formats, tests }, null, 2)}\n`;
}
