import { LANGUAGES, type Language } from '../../../../fixtures/toolbox/words.ts';
import { Random } from '../../../core/random.ts';
import { normalise } from '../grader/check.ts';
import { hintFor } from '../world/opening.ts';
import { fill, inLanguage } from '../world/phrase.ts';
import { WEB_NOISE, type Scenario, type ToolboxTask } from '../task.ts';
import { DATA_ANALYSIS } from './templates/data-analysis.ts';
import { DEEP_SEARCH } from './templates/deep-search.ts';
import { FILE_WORK } from './templates/file-work.ts';
import { SITE_WORK } from './templates/site-work.ts';
import type { Template } from './templates/template.ts';
import { at, makeFacts, type Facts } from '../world/web/facts.ts';
import { sitesOf } from '../world/web/offline.ts';

const MOST_DRAWS = 100;
/** A slot that the request gets wrong on purpose. The answer does not depend on it. */
const MISREMEMBERED = 'roughly';

const BY_SCENARIO: [Scenario, Template[]][] = [
  ['tool-use', [...FILE_WORK, ...SITE_WORK]],
  ['data-analysis', DATA_ANALYSIS],
  ['deep-search', DEEP_SEARCH],
];

export const TEMPLATES = BY_SCENARIO.flatMap(([scenario, templates]) =>
  templates.map((template) => ({ ...template, scenario })),
);

function draw(
  template: (typeof TEMPLATES)[number],
  facts: Facts,
  language: Language,
  random: Random,
): ToolboxTask {
  const { id, scenario, domain, level, tools, noise = [] } = template;
  const {
    slots = {},
    check,
    attachments = [],
    clean,
    data,
    milestones,
  } = template.make({ random, facts, language });
  const request = fill(template.request, language, slots);
  const given = Object.entries(slots).filter(
    ([name]) => name !== MISREMEMBERED && template.request[language].includes(`{${name}}`),
  );
  return {
    id,
    title: request,
    group: scenario,
    kind: id,
    level,
    scenario,
    domain,
    language,
    request,
    attachments,
    web: { seed: facts.seed, noise: level === 1 ? [] : [...WEB_NOISE, ...noise] },
    needs: [],
    check,
    uses: tools,
    twin: { hint: hintFor(template, language), ...(clean && { attachments: clean }) },
    facts: given.map(([, value]) => inLanguage(value, language)),
    milestones: milestones.map((value) => inLanguage(value, language)),
    ...(data && { data }),
  };
}

/** Whether a search for the request itself shows the answer, on the task's web or on its twin's. */
function isGivenAway({ request, check, web }: ToolboxTask): boolean {
  if (typeof web !== 'object') return false;
  const items =
    'items' in check
      ? check.items
      : 'aliases' in check
        ? [check.aliases]
        : 'value' in check
          ? [[String(check.value)]]
          : [];
  return [web.noise, []].some((noise) => {
    const shown = sitesOf(web.seed, noise).search(request).flatMap(Object.values).map(normalise);
    return items.flat().some((alias) => shown.some((text) => text.includes(normalise(alias))));
  });
}

/** One task from each template. Languages alternate, and swap from one seed to the next. */
export function generate(seed: number, only?: string[]): ToolboxTask[] {
  const facts = makeFacts(seed);
  return TEMPLATES.flatMap((template, index) => {
    if (only && !only.includes(template.id)) return [];
    const random = new Random('toolbox', template.id, seed);
    for (let drawn = 0; drawn < MOST_DRAWS; drawn++) {
      const task = draw(template, facts, at(LANGUAGES, seed + index), random);
      if (task.scenario !== 'deep-search' || !isGivenAway(task)) return task;
    }
    throw new Error(`Every ${template.id} task of seed ${seed} is given away by a search.`);
  });
}
