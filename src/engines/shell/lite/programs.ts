import { getCommandNames } from 'just-bash/browser';
import { cat, cp, mv, rm, sed } from './commands/adapt.ts';
import { awk } from './commands/awk.ts';
import { chmod, chown, dd, mkdir, touch, truncate } from './commands/change.ts';
import { cut, paste } from './commands/columns.ts';
import { head, tail } from './commands/ends.ts';
import { find } from './commands/find.ts';
import { grep } from './commands/grep.ts';
import { gzip, unzipped } from './commands/gzip.ts';
import { du, realpath, stat } from './commands/inspect.ts';
import { ls } from './commands/ls.ts';
import { sort } from './commands/sort.ts';
import { constant, getent, HOSTNAME, id, umask, uname } from './commands/system.ts';
import { tar } from './commands/tar.ts';
import { cmp, date, diff, numfmt, shuf, tee, uniq, wc, yes } from './commands/text.ts';
import { xargs } from './commands/xargs.ts';
import { OWNER } from './facts.ts';
import { DEBIAN_COMMANDS } from './gaps.ts';
import { withinMemory } from './memory.ts';
import type { Program } from './process.ts';

const asItIs: Program = (args, process) => process.delegate(args);

const absent: Program = (_, process) => {
  process.machine.gaps.add(process.name);
  process.warn('not available in this shell');
  process.exitCode = 127;
};

const all = (names: string[], program: Program): Record<string, Program> =>
  Object.fromEntries(names.map((name) => [name, program]));

/**
 * The commands that work. They are those that just-bash and Debian both have (except od, which prints wrong numbers),
 * and those written here because just-bash's version is missing or differs from GNU's.
 */
export const WORKING: Record<string, Program> = {
  ...all(
    getCommandNames().filter((name) => DEBIAN_COMMANDS.includes(name) && name !== 'od'),
    asItIs,
  ),
  ...{
    awk,
    cat,
    chmod,
    chown,
    cmp,
    cp,
    cut,
    date,
    dd,
    diff,
    du,
    find,
    getent,
    grep,
    head,
    id,
    ls,
    mkdir,
    mv,
  },
  ...{
    numfmt,
    paste,
    realpath,
    rm,
    sed,
    shuf,
    sort,
    stat,
    tail,
    tar,
    tee,
    touch,
    truncate,
    umask,
    uname,
    uniq,
    wc,
    xargs,
    yes,
  },
  chgrp: chown,
  egrep: (args, process) => grep(['-E', ...args], process),
  fallocate: truncate,
  fgrep: (args, process) => grep(['-F', ...args], process),
  groups: constant(OWNER),
  gunzip: (args, process) => gzip(['-d', ...args], process),
  gzip,
  hostname: constant(HOSTNAME),
  mawk: (args, process) => process.become(['awk', ...args]),
  nproc: constant('1'),
  whoami: constant(OWNER),
  zcat: (args, process) => gzip(['-dc', ...args], process),
  zgrep: (args, process) => grep(args, process, unzipped),
};

/** These take their input apart into lines or characters. */
const SPLITTERS =
  'awk column comm cut diff expand fold jq join nl paste rev sed shuf sort split tac tr unexpand uniq xargs';

const splitters = Object.entries(WORKING)
  .filter(([name]) => SPLITTERS.split(' ').includes(name))
  .map(([name, program]) => [name, withinMemory(program)] as const);

/** Every command that an agent can expect. One that does not work says so, and is recorded as a gap. */
export const PROGRAMS: Record<string, Program> = {
  ...all(DEBIAN_COMMANDS, absent),
  ...WORKING,
  ...Object.fromEntries(splitters),
};
