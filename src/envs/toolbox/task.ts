import * as z from 'zod/mini';
import { LANGUAGES } from '../../../fixtures/toolbox/words.ts';
import { taskSchema } from '../../core/pack.ts';

export const SCENARIOS = ['tool-use', 'data-analysis', 'deep-search'] as const;
export type Scenario = (typeof SCENARIOS)[number];

export const WEB_NOISE = [
  'namesakes',
  'stale',
  'rumours',
  'units',
  'dead-links',
  'pages',
  'outages',
] as const;
/** With `scattered-dates`, no day of the year tells a true report from a rumour. The tasks that read reports add it. */
const ALL_WEB_NOISE = [...WEB_NOISE, 'scattered-dates'] as const;
export type WebNoise = (typeof ALL_WEB_NOISE)[number];

const path = z.string().check(z.minLength(1));
const lines = z.array(z.string());
const rows = z.array(lines);
const textFile = z.object({ path, type: z.enum(['text', 'gbk']), text: z.string() });

/** A file's bytes, its address, or what it is generated from. */
const attachmentSchema = z.discriminatedUnion('type', [
  textFile,
  z.object({ path, type: z.enum(['pdf', 'docx', 'scan', 'counters']), lines }),
  z.object({ path, type: z.literal('xlsx'), sheets: z.array(z.object({ name: z.string(), rows })) }),
  z.object({ path, type: z.literal('zip'), files: z.array(textFile) }),
  z.object({ path, type: z.literal('video'), slides: rows }),
  z.object({ path, type: z.literal('tones'), digits: z.string().check(z.regex(/^\d+$/)) }),
  z.object({ path, type: z.literal('bytes'), base64: z.base64() }),
  z.object({ path, type: z.literal('url'), url: z.string() }),
  z.object({ path, type: z.literal('missing') }),
]);
export type Attachment = z.infer<typeof attachmentSchema>;
export type TextAttachment = z.infer<typeof textFile>;

export const UNITS = ['$', '€', '£', '¥', '%'] as const;

const exactChecks = [
  z.object({
    type: z.literal('number'),
    value: z.number(),
    tolerance: z._default(z.number(), 0),
    /** If present, an answer may have this unit or none. Otherwise it may have any. */
    unit: z.optional(z.enum(UNITS)),
  }),
  z.object({ type: z.literal('text'), aliases: lines.check(z.minLength(1)) }),
  /** Each item is a list of its aliases. */
  z.object({ type: z.enum(['set', 'list']), items: rows.check(z.minLength(1)) }),
] as const;
export type ExactCheck = z.infer<(typeof exactChecks)[number]>;

const checkSchema = z.discriminatedUnion('type', [
  ...exactChecks,
  z.object({ type: z.literal('table'), file: path, columns: lines, keys: lines, rows }),
  z.object({ type: z.literal('judge'), reference: z.optional(z.string()) }),
  /** The right answer is kept secret, so the task is played and not scored. */
  z.object({ type: z.literal('withheld') }),
]);
export type Check = z.infer<typeof checkSchema>;

const pageSchema = z.object({
  url: z.string(),
  title: z.string(),
  nodes: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.enum(['heading', 'text']), text: z.string() }),
      z.object({ type: z.literal('link'), text: z.string(), url: z.string() }),
      z.object({ type: z.literal('table'), rows }),
    ]),
  ),
});
export type FixedPage = z.infer<typeof pageSchema>;

const offlineSchema = z.object({
  seed: z.number(),
  noise: z.array(z.enum(ALL_WEB_NOISE)),
  /** If present, these pages are the whole web, and take the place of the seed's sites. */
  pages: z.optional(z.array(pageSchema)),
});

export const toolboxTaskSchema = z.extend(taskSchema, {
  scenario: z.optional(z.enum(SCENARIOS)),
  domain: z.optional(z.string()),
  language: z._default(z.enum(LANGUAGES), 'en'),
  request: z.string().check(z.minLength(1)),
  attachments: z._default(z.array(attachmentSchema), []),
  web: z._default(z.union([z.enum(['live', 'none']), offlineSchema]), 'none'),
  /** The services without which the task is unsupported. */
  needs: z._default(z.array(z.enum(['web', 'vision', 'speech'])), []),
  check: checkSchema,
  /** The tools that the task needs. They are offered in addition to the core set. */
  uses: z.optional(lines),
  /** Names the tools and sites. Only an idealised twin has one. */
  hint: z.optional(z.string()),
  /** The hint and the attachments that the idealised twin uses. */
  twin: z.optional(z.object({ hint: z.string(), attachments: z.optional(z.array(attachmentSchema)) })),
  /** The parts of the request that the answer depends on. */
  facts: z.optional(lines),
  /** What the tools show on the way to the answer. */
  milestones: z.optional(lines),
  /** For a generated table, its seed and its flaws. */
  data: z.optional(z.object({ seed: z.number(), flaws: lines })),
  /** For a hard task: each fact that bears on a row of the table, and the row's value if that alone is overlooked. */
  misses: z.optional(z.array(z.object({ key: z.string(), value: z.number(), overlooked: z.string() }))),
  /** The mechanism that the reference solver is to leave unhandled. */
  overlooked: z.optional(z.string()),
  /** For the hard kind `tariff`: the figures of each pricing rule. */
  tariff: z.optional(z.record(z.string(), z.array(z.number()))),
  /** The options of the run that plays it, which decide the tools. */
  options: z.optional(z.record(z.string(), z.string())),
});
export type ToolboxTask = z.infer<typeof toolboxTaskSchema>;
