import type { Table } from '../table.ts';
import { footnotesOf, gridOf } from './text.ts';
import { verdictOn } from './verdict.ts';

/**
 * Makes a text stay text in Markdown. Besides the syntax, GitHub acts on `@name`, `#12`, `:emoji:`, `$maths$` and bare
 * addresses, which a word joiner breaks up.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&$]|^[#+=-]|(?<=^\d+)[.)](?= )/g, '\\$&')
    .replace(/@(?=\w)|#(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)/gi, '$&\u2060');
}

export function toMarkdown(table: Table): string {
  const { headline, sentences, tests } = verdictOn(table);
  const [head = [], ...rows] = gridOf(table).map((cells) => cells.map(escapeMarkdown));
  const list = (lines: string[]): string => lines.map((line) => `- ${escapeMarkdown(line)}`).join('\n');
  const blocks = [
    `### ${escapeMarkdown(table.title)}`,
    `**${escapeMarkdown(headline)}.** ${sentences.map(escapeMarkdown).join(' ')}`.trim(),
    [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    list(footnotesOf(table)),
    tests.length > 0 && `<details><summary>The statistics</summary>\n\n${list(tests)}\n\n</details>`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
