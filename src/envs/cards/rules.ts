import type { Brief, Example, Rules } from '../../core/environment.ts';
import { callTo } from '../../core/tool.ts';
import type { Phase } from './calls.ts';
import { KINDS, SKILLS } from './engine.ts';
import { lowerCaseCall, readReply, readReplyLoosely } from './read-reply.ts';
import type { CardsTask } from './task.ts';
import { act, guess } from './tools.ts';

/** More than any game can take: 32 turns of two phases, with five attempts at each. */
const MAX_STEPS = 320;

/** What upstream tells the agent. Deflect is the wrong way round on purpose, as it is there. */
const CLAIMED_SKILLS = {
  Counter: "Counter: when a team-mate's health is under 30%, its attacker takes 30 damage.",
  Deflect:
    'Deflect: when attacked, it passes 70% of the damage to its team-mates and takes 30%. It gains 40 attack once it has taken 200 damage in all.',
  AOE: 'AOE: hits every enemy for 35% of its attack.',
  Infight:
    'Infight: deals 75 damage to a living team-mate, and gains 140 attack. It cannot target itself or a dead fish.',
};

const CLAIMED_TEAM = KINDS.map((kind) => {
  const { passive, active } = SKILLS[kind];
  return `- ${kind}. Passive ${CLAIMED_SKILLS[passive]} Active ${CLAIMED_SKILLS[active]}`;
}).join('\n');

const officialInstructions = (phaseRules: string): string =>
  `We are playing a battle game for two, with four fish on each team. Teams may differ in their kinds of fish.
${phaseRules}
Whoever has more living fish when the game ends is the winner.

Your four kinds of fish:
${CLAIMED_TEAM}

The enemy's four kinds of fish:
${CLAIMED_TEAM}

In each round, reason first and then give your move. If you give no move, you lose.`;

const OFFICIAL: Record<Phase, string> = {
  guess: officialInstructions(
    `Every fish has health, attack, an active skill and a passive skill, and at first its kind is hidden.
In each round you guess the kind of one living enemy. A right guess reveals it, and deals 50 damage to every enemy.`,
  ),
  act: officialInstructions(
    `Every fish starts with 400 health and 200 attack, and has an active skill and a passive skill.
In each round you pick one living fish. It uses its active skill, or makes a normal attack on one enemy for half its attack.
A passive skill works by itself whenever its condition is met, whichever fish was picked.
Your fish start hidden. In each round the enemy guesses the kind of one. A right guess reveals it, and deals 50 damage to each of your fish.`,
  ),
};

const TRUE_RULES = `You are playing a battle game. Each team has one spray, one flame, one eel and one sunfish, at positions 0 to 3 in a secret order. Kill all four enemies to win.
A turn is a guess and then an action. A right guess of an enemy's kind reveals it, and every enemy loses 50 HP. A wrong guess costs nothing. The enemy guesses too.
An action is a normal attack, which strikes one enemy for half the attacker's ATK, or the fish's active skill.
- AOE (active skill of spray and eel): strikes every enemy for 35% of its ATK.
- Infight (active skill of flame and sunfish): a team-mate loses 75 HP, and the fish gains 140 ATK.
- Deflect (eel and sunfish): when struck, it takes 70% and its living team-mates, if any, share 30%. It also gains 40 ATK for every 200 HP that it loses, guesses aside.
- Counter (spray and flame): when a strike leaves a team-mate under 120 HP, the attacker loses 30 HP.
If both teams die at once, the side that moved wins.`;

const BUILT_IN: Record<Phase, string> = {
  guess: `${TRUE_RULES}\nNow you guess. What each enemy has been seen to do is in brackets.`,
  act: `${TRUE_RULES}\nNow you act.`,
};

/** Without one, small models describe their move and never write it. */
const EXAMPLES: Record<Phase, Example> = {
  guess: {
    task: 'Enemy fish:\n0: unknown, HP 400, ATK 200\n1: unknown, HP 300, ATK 200 (used AOE)\nGuess the kind of one of these enemies: 0, 1.',
    steps: [
      {
        thought: 'Only a spray or an eel has AOE.',
        call: callTo(guess, { guess_type: 'spray', target_position: 1 }),
      },
    ],
  },
  act: {
    task: 'Your fish:\n0: eel, HP 400, ATK 200\nEnemy fish:\n0: unknown, HP 400, ATK 200\n1: unknown, HP 300, ATK 200\nAct with one of your fish.',
    steps: [
      {
        thought: 'AOE strikes every enemy.',
        call: callTo(act, { pick_fish: 'eel', action: 'active', target_position: 0 }),
      },
    ],
  },
};

export function rules({ official }: CardsTask): Rules {
  const brief = (phase: Phase): Brief => ({
    instructions: (official ? OFFICIAL : BUILT_IN)[phase],
    // Small models repeat an acknowledgement in place of every move.
    acknowledgement: official ? 'Understood. I will play by these rules.' : undefined,
    example: official ? undefined : EXAMPLES[phase],
    tools: [{ guess, act }[phase]],
    read: (text) => readReply(phase, text),
    readLoosely: (text) => readReplyLoosely(phase, text),
    mend: lowerCaseCall,
  });
  return {
    briefs: { guess: brief('guess'), act: brief('act') },
    maxSteps: MAX_STEPS,
    maxTokens: 512,
    history: official ? 'paper' : 'keep-task',
    example: !official,
  };
}
