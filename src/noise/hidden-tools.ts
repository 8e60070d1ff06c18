import { stemmer } from 'stemmer';
import type { Tool } from '../core/tool.ts';
import { addTool, callExtra, changeBriefs, extraTool, takeCall } from './extra-tool.ts';
import { intercept, shield, type Noise } from './layer.ts';

const FOUND_AT_ONCE = 2;
const SPARE_SEARCHES = 2;

const searchTools = extraTool({
  name: 'search_tools',
  label: 'Find a tool',
  description:
    'Further tools are hidden. Search for one by what it should do, and you can use those that are found.',
  argument: {
    name: 'query',
    description: 'A few words on what you need to do.',
    sample: 'what you need to do',
  },
});

const stemsOf = (text: string): string[] => (text.toLowerCase().match(/[a-z]{3,}/g) ?? []).map(stemmer);

/**
 * Ranks tools for a query. Words in a tool's name count most, and words that few tools share count more than common
 * ones.
 */
function search(tools: Tool[], query: string): Tool[] {
  const entries = tools.map((tool) => ({
    tool,
    name: stemsOf(`${tool.name} ${tool.label}`),
    all: stemsOf(`${tool.name} ${tool.label} ${tool.description}`),
  }));
  const rarity = (stem: string): number => 1 / entries.filter(({ all }) => all.includes(stem)).length;
  const asked = [...new Set(stemsOf(query))].filter((stem) => Number.isFinite(rarity(stem)));
  return entries
    .map(({ tool, name, all }) => ({
      tool,
      fit: asked.reduce(
        (fit, stem) => fit + rarity(stem) * (name.includes(stem) ? 3 : Number(all.includes(stem))),
        query.includes(tool.name) ? 100 + tool.name.length : 0,
      ),
    }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
    .slice(0, FOUND_AT_ONCE)
    .map(({ tool }) => tool);
}

function describe(found: Tool[], hidden: Tool[]): string {
  if (found.length > 0) return `Found: ${found.map(({ name }) => name).join(', ')}.`;
  if (hidden.length === 0) return 'You have found every tool.';
  return `No tool matches. Those still hidden go by these words: ${hidden.map(({ label }) => label.toLowerCase()).join('; ')}.`;
}

/**
 * Hides the tools that work on the world. The agent can still speak and answer, and use what other noise has added. The
 * worked example is removed too, because it would reveal them.
 */
export const hiddenTools: Noise = (inner) => {
  const isHidden = ({ name }: Tool): boolean => inner.working.includes(name);
  const byName = new Map(
    Object.values(inner.rules.briefs).flatMap(({ tools }) =>
      tools.filter(isHidden).map((tool) => [tool.name, tool]),
    ),
  );
  if (byName.size === 0) return undefined;
  const bare = changeBriefs(inner.rules, (brief) => ({
    ...brief,
    tools: brief.tools.filter((tool) => !isHidden(tool)),
    hiddenTools: brief.tools.filter(isHidden),
    example: undefined,
  }));
  return {
    ...inner,
    rules: addTool(bare, searchTools, byName.size + SPARE_SEARCHES),

    wrap(world) {
      const hidden = new Map(byName);
      return intercept(inner.wrap(world), {
        answer(action) {
          const query = takeCall(action, searchTools);
          if (typeof query === 'string') {
            const found = search([...hidden.values()], query);
            for (const { name } of found) hidden.delete(name);
            return {
              observations: [{ text: describe(found, [...hidden.values()]) }],
              reveal: found.map(({ name }) => name),
            };
          }
          if (!query.calls.some(({ tool }) => hidden.has(tool))) return query;
          return {
            observations: [
              {
                text: 'Error: nothing was done, as that needs a tool that you have not found. Use search_tools.',
              },
            ],
          };
        },
      });
    },

    solve(opening) {
      const found = new Set<string>();
      return shield(inner.solve(opening), function* (move) {
        for (const { tool } of move.calls) {
          if (found.has(tool) || !byName.has(tool)) continue;
          const { reveal = [] } = yield {
            thought: 'I need a tool for this.',
            calls: [callExtra(searchTools, tool)],
          };
          for (const name of reveal) found.add(name);
        }
        return yield move;
      });
    },
  };
};
