import { isProgram, standInOf } from '../agents/index.ts';
import { listed } from '../lib/listed.ts';
import { authorOf, type Run } from '../store/run.ts';
import { playerName } from './agent-name.ts';
import { originOf } from './identity.ts';
import type { Mark } from './mark.ts';
import { verificationMark } from './verification.ts';

/** Who else had a hand in a fork. */
function forkMarks({ config }: Run): Mark[] {
  const { fork, model } = config;
  if (!fork) return [];
  const authors = new Set([...(fork.authors ?? []), authorOf(config, fork.step)]);
  const others = [...authors].filter((spec) => ![model.spec, 'person', 'unknown'].includes(spec));
  const marks: (Mark | false)[] = [
    {
      text: `fork at step ${fork.step + 1}`,
      tone: 'warn',
      meaning: 'It goes on from the steps of another episode, and counts in no score.',
    },
    authors.has('person') &&
      model.spec !== 'person' && {
        text: 'partly written by hand',
        tone: 'warn',
        meaning: "A person wrote some of its replies, so its result is not the model's own.",
      },
    others.length > 0 && {
      text: `begun by ${listed(others.map(playerName))}`,
      tone: 'warn',
      meaning: 'Another agent played its first steps.',
    },
  ];
  return marks.filter((mark) => mark !== false);
}

function cureMark({ config }: Run): Mark | undefined {
  const cure = config.retry?.cure;
  return (
    cure && {
      text: 'tests a cure',
      tone: 'warn',
      meaning: `It plays only some failures of another run, and counts in no score. The change: ${cure.text}`,
    }
  );
}

function originMark(run: Run): Mark | undefined {
  const origin = originOf(run);
  if (run.config.imported)
    return {
      text: "upstream's log",
      meaning: "The benchmark's own program played it, with its own prompts.",
    };
  if (!origin || origin.gallery) return undefined;
  const isLink = origin.via === 'link' || origin.via === 'episode';
  const from = isLink ? 'a link' : (origin.name ?? 'a file');
  return {
    text: isLink ? 'from a link' : 'imported',
    meaning: `It came from ${from}, and was not played here.`,
  };
}

function galleryMark({ origin }: Run): Mark | undefined {
  return origin?.gallery
    ? {
        text: 'gallery',
        tone: 'accent',
        meaning: 'It is an example from the gallery, and was not played here.',
      }
    : undefined;
}

function playerMark({ config: { model } }: Run): Mark | undefined {
  if (isProgram(model.spec))
    return {
      text: 'another program',
      meaning: 'Benchtop saw its actions, and not its model or its prompts.',
    };
  return standInOf(model.spec) === 'person'
    ? { text: 'played by hand', meaning: 'A person played it, and no model.' }
    : undefined;
}

/** All that a reader must know of a run in order not to take it for something else. */
export function marksOf(run: Run): Mark[] {
  return [
    galleryMark(run),
    playerMark(run),
    ...forkMarks(run),
    cureMark(run),
    originMark(run),
    verificationMark(run),
  ].filter((mark) => mark !== undefined);
}
