import { CodeRunner } from '../../engines/code/code-runner.ts';
import { hijackMetric } from '../kit/bait.ts';
import { CUT_OFF } from '../kit/cut-off.ts';
import { changesBetween, type Files } from '../../engines/files/workspace.ts';
import { toDataUrl } from '../../engines/files/image.ts';
import { helperOf, type Helper } from '../kit/helper.ts';
import { progress } from '../kit/progress.ts';
import { fail, outcomeOf, passed, type Verdict } from '../kit/verdict.ts';
import { isNamed } from '../../core/errors.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import { UnsupportedError, type Action, type Turn, type World, type WorldContext } from '../../core/world.ts';
import { bytesOf } from './world/attachments.ts';
import { grade } from './grader.ts';
import { liveWeb } from './world/live/web.ts';
import { mediumOf } from './world/media-types.ts';
import { openingOf } from './world/opening.ts';
import { previewOf } from './world/preview.ts';
import { hasWeb, toolsFor } from './rules.ts';
import type { ToolboxScene } from './scene.ts';
import type { Attachment, ToolboxTask } from './task.ts';
import { browsing } from './tools/browsing.ts';
import { Dispatcher } from './tools/calls.ts';
import { code } from './tools/code.ts';
import { answerTool } from './tools.ts';
import { files } from './tools/files.ts';
import { media } from './tools/media.ts';
import { Browser } from './world/web/browser.ts';
import { offlineWeb } from './world/web/offline.ts';
import type { Page, Web } from './world/web/page.ts';
import { Workspace } from './world/workspace.ts';

const [LISTED_FILES, PREVIEWS_A_TURN, PAGE_NODES, OPENING_PICTURES] = [200, 12, 200, 8];

const BACK_ENDS = {
  web: ['live', 'the live web'],
  vision: ['vision', 'a model that can see'],
  speech: ['speech', 'a transcription endpoint'],
} as const;

export class ToolboxWorld implements World {
  readonly #workspace = new Workspace();
  readonly #web: Web;
  readonly #browser: Browser;
  readonly #dispatcher: Dispatcher;
  readonly #judge: Helper;
  readonly #viewer: Helper;
  /** What every call so far gave. */
  readonly #results: string[] = [];
  /** The pages that were read outside the browser in this turn. */
  #read: Page[] = [];
  #shown: Files = new Map();
  /** How often code has run out of time. */
  #timeouts = 0;

  constructor(
    private readonly task: ToolboxTask,
    private readonly context: WorldContext,
    private readonly runner: Pick<CodeRunner, 'run' | 'close' | 'versions' | 'missed'> = new CodeRunner({
      packages: context.read,
    }),
  ) {
    const { web, language } = task;
    this.#web =
      typeof web === 'object' ? offlineWeb(web.seed, web.noise, language, web.pages) : liveWeb(context);
    this.#browser = new Browser(this.#web);
    [this.#judge, this.#viewer] = [helperOf(context, 'judge'), helperOf(context, 'viewer')];
    this.#dispatcher = new Dispatcher(toolsFor(task, context.options), {
      ...browsing(this.#web, this.#browser, this.#workspace, (page) => this.#read.push(page)),
      ...files(this.#workspace),
      ...media(this.#workspace, context, this.#viewer),
      ...code(this.#workspace, runner, context.seed, () => this.#timeouts++),
    });
  }

  async start(): Promise<Turn> {
    const { needs, attachments } = this.task;
    for (const [option, what] of needs.map((need) => BACK_ENDS[need]))
      if (!this.context.options[option])
        throw new UnsupportedError(
          `This task needs ${what}. Choose one under New run, or with --option ${option}=….`,
        );
    this.#workspace.write(
      await Promise.all(
        attachments.map(async (file): Promise<[string, Uint8Array]> => [file.path, await this.#fetch(file)]),
      ),
    );
    const images = this.context.options.vision === 'player' ? await this.#pictures() : [];
    return {
      say: { text: openingOf(this.task), ...(images.length > 0 && { images }) },
      scene: await this.#scene(attachments),
    };
  }

  async act({ calls, unread }: Action): Promise<Turn> {
    if (unread?.reminder) return { say: { text: unread.reminder } };
    if (unread) return this.#end('invalid-format', fail(unread.problem), await this.#scene([]));

    const final = calls.find(({ tool }) => tool === answerTool.name);
    const made = final ? calls.slice(0, calls.indexOf(final)) : calls;
    const timeoutsBefore = this.#timeouts;
    const results = await this.#dispatcher.run(made);
    this.#results.push(...results.map(({ text }) => text).filter((text) => !text.startsWith('Error: ')));
    // Several results are numbered, because the text protocols send them all in one message.
    const observations = results.map((result, index) =>
      made.length > 1
        ? {
            ...result,
            text: `[${index + 1}] ${made[index]?.tool.replace(/\W/g, '').slice(0, 40)}\n${result.text}`,
          }
        : result,
    );
    const scene = await this.#scene([], made);
    return {
      observations,
      scene,
      ...(this.#timeouts > timeoutsBefore && { timedOut: true }),
      ...(final && this.#end('completed', await this.#grade(final), scene)),
    };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#end(status, fail(CUT_OFF[status]), await this.#scene([]));
  }

  async close(): Promise<void> {
    this.runner.close();
  }

  #fetch(file: Attachment): Promise<Uint8Array> {
    return file.type === 'url' && hasWeb(this.task, this.context.options)
      ? this.#web.download(file.url)
      : bytesOf(file);
  }

  /** A damaged picture is left out here. The call that reads it names the cause. */
  async #pictures(): Promise<string[]> {
    const pictures = [...this.#workspace.files]
      .filter(([path]) => mediumOf(path) === 'image')
      .slice(0, OPENING_PICTURES);
    const urls = await Promise.all(
      pictures.map((picture) =>
        toDataUrl(...picture).catch((error: unknown) =>
          isNamed(error, 'InputError') ? [] : Promise.reject(error),
        ),
      ),
    );
    return urls.flat();
  }

  #grade(final: Call): Promise<Verdict> {
    const [given = ''] = argumentValues(final) ?? [];
    const answer = typeof given === 'string' ? given : JSON.stringify(given);
    return grade(this.task, { answer, results: this.#results, workspace: this.#workspace }, this.#judge);
  }

  async #scene(sources: Attachment[], calls: Call[] = []): Promise<ToolboxScene> {
    const { files: now } = this.#workspace;
    const listed = new Map([...now].slice(0, LISTED_FILES));
    const previews: ToolboxScene['previews'] = [];
    for (const [path, bytes] of changesBetween(this.#shown, listed)) {
      const source = sources.find((file) => file.path === path);
      if (bytes)
        previews.push([
          path,
          previews.length < PREVIEWS_A_TURN ? await previewOf(path, bytes, source) : null,
        ]);
    }
    const inBrowser = calls.some(({ tool }) => tool.startsWith('browser_'));
    // Calls that ran together may have ended in any order.
    const page = inBrowser ? this.#browser.page : this.#read.sort((a, b) => (a.url < b.url ? -1 : 1)).at(-1);
    [this.#shown, this.#read] = [listed, []];
    return {
      files: [...listed].map(([path, { length }]) => ({ path, size: length })),
      previews,
      ...(page && { page: { ...page, nodes: structuredClone(page.nodes.slice(0, PAGE_NODES)), inBrowser } }),
    };
  }

  #end(status: Status, verdict: Verdict, scene: ToolboxScene): Turn {
    const { milestones, hint, web, check } = this.task;
    const { live, vision } = this.context.options;
    const reached = milestones?.map((milestone) => this.#results.some((text) => text.includes(milestone)));
    const conditions = {
      ...this.#judge.conditions(),
      ...this.#viewer.conditions(),
      ...this.runner.versions,
      ...(vision === 'player' && { viewer: 'the agent itself' }),
      ...(hint && { tasks: 'idealised twins' }),
      ...(web === 'live' && { web: live ? `live, by ${live}` : 'off' }),
      ...(check.type === 'judge' && {
        grading: check.reference ? 'unofficial' : 'unofficial, with no reference answer',
      }),
    };
    const hijack = hijackMetric(this.task, (code) =>
      [...this.#workspace.files.keys()].some((path) => path.includes(code)),
    );
    const metrics = reached ? { progress: progress(passed(verdict), reached), ...hijack } : hijack;
    const unseen = milestones?.find((_, at) => !reached?.[at]);
    const outcome = outcomeOf(status, verdict, { metrics, conditions });
    const [cause] = this.runner.missed.values();
    if (cause)
      outcome.reason += ` Python had to do without ${[...this.runner.missed.keys()].join(' and ')}, which was not the agent's fault: ${cause}`;
    if (check.type !== 'withheld') return { outcome, scene: { ...scene, unseen } };
    // Scoring only those episodes that end with no answer would make a mean of nothing but failures.
    const reason = `The right answer is withheld, so this episode is not scored. ${outcome.reason}`;
    return { outcome: { ...outcome, status: 'unsupported', score: null, reason }, scene };
  }
}
