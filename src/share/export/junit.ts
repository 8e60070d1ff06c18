import type { Check } from '../../report/gate.ts';
import { markup } from './markup.ts';

/** XML has no way to write most control characters, or half of a surrogate pair. */
const UNWRITABLE = /[^\P{Cc}\n\t]|[\p{Cs}\uFFFE\uFFFF]/gu;

/** Checks as JUnit XML, which CI services show as tests. */
export function toJunit(checks: Check[]): string {
  const cases = checks.map(
    ({ entrant, name, holds, finding }) =>
      markup`    <testcase classname="${entrant}" name="${name}">${
        holds
          ? markup`<system-out>${finding}</system-out>`
          : markup`<failure message="${finding}">${finding}</failure>`
      }</testcase>\n`,
  );
  const counts = markup`tests="${checks.length}" failures="${checks.filter(({ holds }) => !holds).length}" errors="0"`;
  const file = markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="benchtop compare" ${counts}>
${cases}  </testsuite>
</testsuites>\n`;
  return file.source.replace(UNWRITABLE, '\uFFFD');
}
