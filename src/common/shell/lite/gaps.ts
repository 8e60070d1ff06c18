import inventory from './debian.json';

/** Each command of the Linux image, with the options that its help names if this engine has the command too. */
const DEBIAN: Record<string, string | undefined> = inventory;

/** What upstream's image has besides, and commands that are built into bash. */
const ELSEWHERE =
  'alias unalias history help time gcc g++ cc make git vi vim pip pip3 bg fg jobs disown ulimit times'.split(
    ' ',
  );

const NOT_IN_HELP: Record<string, string> = { find: '-samefile -newerat -newerct', awk: '--version' };

const REFUSED_OPTION = /(?:invalid option -- |unrecognized option |unknown predicate )'(-{0,2})([^'=]+)/g;

export const DEBIAN_COMMANDS = [...Object.keys(DEBIAN), ...ELSEWHERE];

/** The options that a command has just refused although Debian's takes them. Any other is the agent's slip. */
export function findGaps(command: string, stderr: string): string[] {
  const known = `${DEBIAN[command] ?? ''} ${NOT_IN_HELP[command] ?? ''}`.split(' ');
  return [...stderr.matchAll(REFUSED_OPTION)]
    .map(([, dashes, name]) => `${dashes || '-'}${name}`)
    .filter((option) => known.includes(option))
    .map((option) => `${command} ${option}`);
}
