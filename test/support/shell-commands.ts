/** Model-written commands where just-bash alone goes wrong. The linux tests check that Debian prints the same. */

export const SET_UP = `cd /tmp; mkdir -p d/e; printf 'one two\\n\\nThree\\n' > d/a.txt; echo x > 'd/e/two words.txt'
printf '#!/bin/bash\\necho "[$HIDDEN]" $(( $(echo "$1") * 2 ))\\n' > d/run; chmod 755 d/run
printf 'b|2|10\\na|10|9\\nb|1|9\\n' > t.csv`;

export const COMMANDS = [
  [
    `tail -1 t.csv; tail -n +3 d/a.txt; tail -n 0 t.csv; tail -c 2 t.csv; tail -c +21 t.csv; printf '\\na\\nb' | tail -n 9`,
    'b|1|9\nThree\n9\n\na\nb',
  ],
  [
    `head -n -2 t.csv; head -c -19 t.csv; echo a | cat - d/e/* - /dev/null; tail -qn 1 t.csv d/a.txt`,
    'b|2|10\nba\nx\nb|1|9\nThree\n',
  ],
  [`awk -F'|' '{s += $3} END {print s}' t.csv`, '28\n'],
  [`awk 'BEGIN {FS = "|"} {seen[$1]} END {print length(seen)}' t.csv`, '2\n'],
  [`awk -v OFS=: 'length > 5 {print length, "length"}' d/a.txt`, '7:length\n'],
  [
    `grep -cve '^\\s*$' d/a.txt; grep -rHi '\\<three\\>' d; grep -oP '(?<=a\\|)\\d+' t.csv`,
    '2\nd/a.txt:Three\n10\n',
  ],
  [
    `grep -n -A1 -e one d/a.txt; grep -c 'b|2' t.csv; grep -rl --include='t*' x d`,
    '1:one two\n2-\n1\nd/e/two words.txt\n',
  ],
  [`find d -type f -executable; find d -perm /u=x -type f -printf '%f %m\\n'`, 'd/run\nrun 755\n'],
  [`find d -name e -prune -o -name '*.txt' -size -2 -exec wc -l {} +`, '3 d/a.txt\n'],
  [`find d -name '*.txt' -print0 | sort -z | xargs -0 -I{} basename {} .txt`, 'a\ntwo words\n'],
  [`sort -t'|' -k3,3nr -k1,1 t.csv | cut -d'|' --complement -f2 | paste -sd,`, 'b|10,a|9,b|9\n'],
  [
    `cut -c1 t.csv | sort | uniq -c; wc d/a.txt t.csv`,
    '      1 a\n      2 b\n 3  3 15 d/a.txt\n 3  3 20 t.csv\n 6  6 35 total\n',
  ],
  [
    `du -b d/a.txt; du -sk d; stat --format='%s %F' d/a.txt; truncate -s 3K f; ls -lh f | cut -d' ' -f3-5`,
    '15\td/a.txt\n20\td\n15 regular file\nroot root 3.0K\n',
  ],
  [
    `chmod g+s,+t d; chmod 600 t.csv; echo > t.csv; umask 077; touch n; stat -c %A d t.csv n; umask 022`,
    'drwxr-sr-t\n-rw-------\n-rw-------\n',
  ],
  [
    `date -d '2024-01-31 +1 month 2 days ago' '+%F %a %-d'; touch -d '9 days ago' o; find o -mtime +7`,
    '2024-02-29 Thu 29\no\n',
  ],
  [
    `diff <(seq 3) <(seq 2 4); head -c 1K /dev/zero | wc -c; numfmt --to=iec 2048`,
    '1d0\n< 1\n3a3\n> 4\n1024\n2.0K\n',
  ],
  [
    `tar czf z.tgz d/e; rm -r d/e; tar xzf z.tgz; gzip d/a.txt; zgrep -c e d/a.txt.gz; ls d/e`,
    '2\ntwo words.txt\n',
  ],
  [
    `shopt -s globstar nullglob; echo d/**/ d/**; a=(**/*.txt d/e/*/); echo \${#a[@]}; shopt -u globstar; echo **/`,
    'd/ d/e/ d/ d/a.txt d/e d/e/two words.txt d/run\n2\nd/\n',
  ],
  [
    '{ echo hi | tee /dev/stderr | wc -l > n; } 2> e; cat e n; echo hi | tee /dev/stdout | wc -l',
    'hi\n1\n2\n',
  ],
  [
    `echo ho | sed s/o/a/ /dev/stdin; echo hu | awk 'NR > 3' t.csv -; ln -s d l; find l/ -name run`,
    'ha\nhu\nl/run\n',
  ],
  [
    `awk 'BEGIN {x = "007"; print int(-3.7), (x == "7"), ("10" < "9"), split(" a  b ", p, " ")}'`,
    '-3 0 1 2\n',
  ],
  [`awk 'BEGIN {RS = ""} {print NR, x, $1}' x=1 d/a.txt x=2 t.csv`, '1 1 one\n2 1 Three\n3 2 b|2|10\n'],
  [
    `awk 'BEGIN {printf "%.0f %.1f %05d %d %s\\n", 2.5, 0.25, -42, "12abc", 1234567.891}'`,
    '2 0.2 -0042 12 1.23457e+06\n',
  ],
  [
    `awk -F'|' '{print $1 | "sort -u"} END {close("sort -u"); "echo hi" | getline x; print x > "/dev/stdout"}' t.csv`,
    'a\nb\nhi\n',
  ],
  [
    `awk 'function g(n, l) {l[1] = n; if (n) g(n - 1); return l[1]} BEGIN {getline a < "t.csv"; close("t.csv"); getline b < "t.csv"; print g(2), a == b}'`,
    '2 1\n',
  ],
  [`echo abc | awk '{gsub(/b*/, "-"); print}'`, '-a-c-\n'],
  ['gzip -c t.csv > z; gzip -t z && ! gzip -t t.csv 2> /dev/null && ls z t.csv', 't.csv\nz\n'],
  ['a=(x y z); i=4; echo ${a[$i % ${#a[@]}]} ${a[$((i - 2))]}; [ -x "" ] || echo no', 'y z\nno\n'],
  [
    'n=0; for f in d/a.txt d/e/*; do n=$((n + $(wc -l < "$f"))); ((n += $(grep -c x "$f"))); done; echo $n',
    '5\n',
  ],
  ['declare -A m; k=a; for v in 1 2; do m[$k]=$(( ${m[$k]:-0} + v )); done; echo ${m[a]} d/*/', '3 d/e/\n'],
  [`HIDDEN=1; d/run 21; bash -c 'trap "echo bye" EXIT; exit 3'; echo $?`, '[] 42\nbye\n3\n'],
];
