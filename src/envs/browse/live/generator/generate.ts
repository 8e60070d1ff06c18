import { Random } from '../../../../core/random.ts';
import type { SiteName } from '../world/data.ts';
import { differences } from '../grader.ts';
import type { Checks, LiveTask } from '../task.ts';
import { admin } from './templates/admin.ts';
import { forum } from './templates/forum.ts';
import { mail } from './templates/mail.ts';
import type { Given, SiteTemplates, Template } from './templates/template.ts';
import { travel } from './templates/travel.ts';

export interface Recipe extends Pick<Template<unknown>, 'kind' | 'solve'> {
  make(seed: number): { task: LiveTask; miss: Given };
}

function recipesOf<Site extends SiteName>({ site, fill, templates }: SiteTemplates<Site>): Recipe[] {
  return templates.map(({ kind, level, draft, solve }) => ({
    kind,
    solve,
    make(seed) {
      const random = new Random('browse', kind, seed);
      const state = fill(random);
      const { goal, given, miss, change, ...answer } = draft(state, random);
      const end = structuredClone(state);
      change?.(end);
      // No template removes a value.
      const checks = { values: differences(state, end) as Checks['values'], ...answer };
      return {
        task: {
          id: kind,
          title: goal,
          kind,
          level,
          family: site,
          mode: 'live',
          site,
          goal,
          state,
          checks,
          given,
        },
        miss,
      };
    },
  }));
}

export const RECIPES = [...recipesOf(mail), ...recipesOf(travel), ...recipesOf(forum), ...recipesOf(admin)];

/** One task from each template. */
export function generate(seed: number, only?: string[]): LiveTask[] {
  return RECIPES.filter(({ kind }) => only?.includes(kind) ?? true)
    .map(({ make }) => make(seed).task)
    .sort((a, b) => (a.level ?? 0) - (b.level ?? 0));
}
