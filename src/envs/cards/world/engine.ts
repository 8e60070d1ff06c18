/** The rules of Aquawar. They use no chance, and every function takes the mover's team first. */

export const KINDS = ['spray', 'flame', 'eel', 'sunfish'] as const;
export type Kind = (typeof KINDS)[number];

export const SKILLS = {
  spray: { passive: 'Counter', active: 'AOE' },
  flame: { passive: 'Counter', active: 'Infight' },
  eel: { passive: 'Deflect', active: 'AOE' },
  sunfish: { passive: 'Deflect', active: 'Infight' },
} as const;

export const FULL_HP = 400;
export const START_ATK = 200;
const REVEAL_DAMAGE = 50;
const SPRAY_DAMAGE = 70;
export const INFIGHT = { damage: 75, gain: 140 };
const COUNTER = { below: 120, damage: 30 };
const GROWTH = { every: 200, gain: 40 };

export interface Fish {
  position: number;
  kind: Kind;
  hp: number;
  atk: number;
  /** The damage that counts towards the fish's next gain in ATK. */
  wound: number;
  revealed: boolean;
  /** Changes only when a phase ends, so a fish can go on fighting with no HP left. */
  alive: boolean;
}

/** A guess may name a kind that no team has. */
export type Guess = { type: 'pass' } | { type: 'guess'; target: number; kind: string };
export type Attack =
  { type: 'normal' | 'infight'; actor: number; target: number } | { type: 'aoe'; actor: number };
export type Move = Guess | Attack;

export interface Strike {
  target: number;
  /** Whether the target had a living team-mate. Passive skills have no visible effect without one. */
  hadMates: boolean;
  deflected: boolean;
  counters: number;
}

/** A move, and what both sides saw of it. */
export interface Play {
  move: Move;
  /** True of a guess that was right. */
  right?: boolean;
  /** An attack's damage to each target, before passives. */
  amount?: number;
  strikes: Strike[];
}

export interface Player {
  team: Fish[];
  plays: Play[];
}

export const PASS: Guess = { type: 'pass' };

export function newTeam(kinds: readonly Kind[], start: Pick<Fish, 'hp' | 'atk'>[] = []): Fish[] {
  return kinds.map((kind, position) => {
    const { hp = FULL_HP, atk = START_ATK } = start[position] ?? {};
    return { position, kind, hp, atk, wound: 0, revealed: false, alive: true };
  });
}

/** Listing the fields is faster than a spread, which matters because the search copies many fish. */
export function copyFish({ position, kind, hp, atk, wound, revealed, alive }: Fish): Fish {
  return { position, kind, hp, atk, wound, revealed, alive };
}

export const living = (team: Fish[]): Fish[] => team.filter(({ alive }) => alive);

export const guessable = (team: Fish[]): Fish[] => living(team).filter(({ revealed }) => !revealed);

export function fishAt(team: Fish[], position: number): Fish {
  const fish = team[position];
  if (!fish) throw new RangeError(`No fish is at position ${position}.`);
  return fish;
}

export function lastAttack({ plays }: Player): (Play & { move: Attack }) | undefined {
  return plays.findLast((play): play is Play & { move: Attack } => 'actor' in play.move);
}

export function legalAttacks(own: Fish[], enemy: Fish[]): Attack[] {
  const [allies, enemies] = [living(own), living(enemy)];
  const attacks: Attack[] = [];
  for (const { position: actor, kind } of allies) {
    if (SKILLS[kind].active === 'AOE') attacks.push({ type: 'aoe', actor });
    else
      for (const { position: target } of allies)
        if (target !== actor) attacks.push({ type: 'infight', actor, target });
    for (const { position: target } of enemies) attacks.push({ type: 'normal', actor, target });
  }
  return attacks;
}

function lose(fish: Fish, amount: number): void {
  fish.hp -= amount;
  if (SKILLS[fish.kind].passive !== 'Deflect') return;
  fish.wound += amount;
  fish.atk += GROWTH.gain * Math.floor(fish.wound / GROWTH.every);
  fish.wound %= GROWTH.every;
}

function strike(attacker: Fish, target: Fish, targetTeam: Fish[], amount: number): Strike {
  const mates = targetTeam.filter((fish) => fish.alive && fish !== target);
  const hadMates = mates.length > 0;
  const deflected = hadMates && SKILLS[target.kind].passive === 'Deflect';
  // The products must be computed in floating point, because upstream gets 118, not 119, for 170 × 0.7.
  if (deflected) for (const mate of mates) lose(mate, Math.floor(Math.trunc(amount * 0.3) / mates.length));
  lose(target, deflected ? Math.trunc(amount * 0.7) : amount);

  const avengers = target.hp < COUNTER.below ? mates : [];
  const counters = avengers.filter(({ kind }) => SKILLS[kind].passive === 'Counter').length;
  lose(attacker, counters * COUNTER.damage);
  return { target: target.position, hadMates, deflected, counters };
}

function attack(own: Fish[], enemy: Fish[], move: Attack): Play {
  const actor = fishAt(own, move.actor);
  if (move.type === 'aoe') {
    const amount = actor.kind === 'spray' ? SPRAY_DAMAGE : Math.trunc(actor.atk * 0.35);
    return { move, amount, strikes: living(enemy).map((target) => strike(actor, target, enemy, amount)) };
  }
  if (move.type === 'normal') {
    const amount = Math.trunc(actor.atk / 2);
    return { move, amount, strikes: [strike(actor, fishAt(enemy, move.target), enemy, amount)] };
  }
  lose(fishAt(own, move.target), INFIGHT.damage);
  actor.atk += INFIGHT.gain;
  return { move, amount: INFIGHT.damage, strikes: [] };
}

function guess(enemy: Fish[], move: Guess): Play {
  const right = move.type === 'guess' && fishAt(enemy, move.target).kind === move.kind;
  if (right) {
    fishAt(enemy, move.target).revealed = true;
    for (const fish of enemy) fish.hp -= REVEAL_DAMAGE;
  }
  return { move, right, strikes: [] };
}

function settle(fish: Fish): void {
  fish.hp = Math.max(0, fish.hp);
  fish.alive = fish.hp > 0;
}

/** Plays one phase with a legal move. It changes the teams. */
export function playPhase(own: Fish[], enemy: Fish[], move: Move): Play {
  const play = 'actor' in move ? attack(own, enemy, move) : guess(enemy, move);
  own.forEach(settle);
  enemy.forEach(settle);
  return play;
}

/** How the game stands for the side that has just moved. If both teams are gone, that side has won. */
export function standing(own: Fish[], enemy: Fish[]): 'won' | 'lost' | undefined {
  if (!enemy.some(({ alive }) => alive)) return 'won';
  return own.some(({ alive }) => alive) ? undefined : 'lost';
}
