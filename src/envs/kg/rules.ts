import { STEP_LIMIT } from '../../core/dialogue.ts';
import type { Example, Rules } from '../../core/environment.ts';
import { callTo } from '../../core/tool.ts';
import { hardSteps } from '../kit/hard.ts';
import { hardRules } from './rules/hard.ts';
import { doubt, mendCall, parseCall, readReply, readReplyLoosely } from './read-reply.ts';
import { RELEASES } from './release.ts';
import type { KgTask } from './task.ts';
import { finalAnswer, TOOLS } from './tools.ts';

const INSTRUCTIONS = `You answer a question by exploring a knowledge graph, starting from the question's entities.
You never see the graph's contents. Instead each step makes a variable, #0, #1 and so on, that stands for a set of entities.
List an entity's or a variable's relations before you follow one, and its attributes before you take a greatest or least value.
Write names exactly as they are given. As soon as a variable is the answer, name it as your final answer.`;
const BUDGET = `You have ${STEP_LIMIT} replies.`;

const EXAMPLE: Example = {
  task: 'Which is the longest of the films that Ana Reyes directed?\nEntities: [Ana Reyes]',
  steps: [
    {
      thought: 'I start from the entity.',
      call: parseCall('get_relations(Ana Reyes)'),
      observation: 'Observation: [film.director.films, people.person.birthplace]',
    },
    {
      thought: 'The first relation leads to her films.',
      call: parseCall('get_neighbors(Ana Reyes, film.director.films)'),
      observation: 'Observation: variable #0, which are instances of film.film',
    },
    {
      thought: 'I need their length.',
      call: parseCall('get_attributes(#0)'),
      observation: 'Observation: [film.film.minutes, film.film.year]',
    },
    {
      thought: 'The longest has the most minutes.',
      call: parseCall('argmax(#0, film.film.minutes)'),
      observation: 'Observation: variable #1, which are instances of film.film',
    },
    { thought: 'That variable is the answer.', call: callTo(finalAnswer, { variable: '#1' }) },
  ],
};

/** Small models copy every step of an example, so a task of one hop is shown an example of one hop. */
const ONE_HOP: Example = {
  task: 'Which films did Ana Reyes direct?\nEntities: [Ana Reyes]',
  steps: [
    {
      thought: 'I start from the entity.',
      call: parseCall('get_relations(Ana Reyes)'),
      observation: 'Observation: [people.person.birthplace, film.director.films]',
    },
    {
      thought: 'The question asks for films.',
      call: parseCall('get_neighbors(Ana Reyes, film.director.films)'),
      observation: 'Observation: variable #0, which are instances of film.film',
    },
    { thought: 'That variable is the answer.', call: callTo(finalAnswer, { variable: '#0' }) },
  ],
};

export function rules(task: KgTask): Rules {
  const steps = task.graph && hardSteps(task);
  if (steps) return hardRules(task, steps);
  const { release, entities, level } = task;
  const { limits, statesBudget } = RELEASES[release];
  return {
    ...limits,
    briefs: {
      main: {
        instructions: statesBudget ? `${INSTRUCTIONS} ${BUDGET}` : INSTRUCTIONS,
        acknowledgement: 'Ok.',
        example: level === 1 ? ONE_HOP : EXAMPLE,
        tools: TOOLS,
        read: readReply,
        doubt,
        readLoosely: readReplyLoosely,
        mend: (call) => mendCall(Object.keys(entities), call),
      },
    },
  };
}
