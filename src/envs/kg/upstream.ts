import * as z from 'zod/mini';
import { jsonRecords, parseRecord } from '../../common/json-records.ts';
import { check } from '../../core/check.ts';
import type { TextFile } from '../../core/pack.ts';
import type { KgTask } from './task.ts';

const TELLTALE_FIELD = /"(?:answer_argument|s_expression)"\s*:/;

const entrySchema = z.object({
  question: z.string(),
  entities: z.record(z.string(), z.string()),
  answer: z
    .array(z.object({ answer_argument: z.string(), entity_name: z.nullish(z.string()) }))
    .check(z.minLength(1)),
  actions: z._default(z.array(z.string()), []),
});

/** Questions of the test set that upstream's own tools stand in the way of, by index. */
const OBSTRUCTED: [reason: string, indices: number[], onlyIn?: KgTask['release']][] = [
  [
    'Its solution intersects variables of different types, which the tools refuse.',
    [7, 9, 38, 41, 73, 126, 143],
  ],
  ['Its solution needs an attribute that the tools never list.', [22, 50, 62]],
  ['One of its entities has an id that the tools refuse.', [54, 88, 116]],
  ['Its answer is the entity that it starts from, which the tools leave out.', [107, 148]],
  [
    "An entity's name has a comma or a bracket, which the paper's parser cannot read.",
    [14, 15, 76, 78, 94, 119, 128, 142],
    'v0.2',
  ],
];

export function flagOf(release: KgTask['release'], index: number): string | undefined {
  return OBSTRUCTED.find(
    ([, indices, onlyIn = release]) => onlyIn === release && indices.includes(index),
  )?.[0];
}

export function isUpstreamFile({ text }: TextFile): boolean {
  return TELLTALE_FIELD.test(text);
}

/** Reads one of AgentBench's question files. A task's id is its index from 0. */
export function readUpstreamFile(file: TextFile, release: KgTask['release']): KgTask[] {
  return jsonRecords(file).map((record, index) => {
    const { question, entities, answer, actions } = check(entrySchema, parseRecord(record), record.place);
    return {
      id: String(index),
      title: question,
      release,
      question,
      entities,
      answer: answer.map((member) => member.answer_argument),
      answerNames: answer.map((member) => member.entity_name ?? member.answer_argument),
      solution: actions,
    };
  });
}
