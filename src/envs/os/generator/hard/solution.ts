import { NOTHING_OVERLOOKED } from '../../solver.ts';
import { DESK_PROGRAM } from './desk-solution.ts';

/**
 * The reference solution, which takes a site's folder and a period. It knows what sorts of fault there are, and finds
 * out from the site which workers and versions have them. `skip` names a mechanism that it leaves unhandled.
 */
export const BILLING_SCRIPT = String.raw`${NOTHING_OVERLOOKED}
cd "$1" || exit 1
folders='logs spool'
if [ $skip = lost-stretch ]; then folders=logs; fi
find $folders -type f | xargs zcat -f | awk -v skip=$skip '{
  while (match(substr($0, 2), /20[0-9][0-9]-[0-9][0-9]-[0-9][0-9] /)) {
    print substr($0, 1, RSTART)
    if (skip == "glued-lines") next
    $0 = substr($0, RSTART + 1)
  }
  print
}' | sort -u | awk '
# A line belongs to the latest process of its name that had started by then, give or take the error of a clock.
{ line[NR] = $0; stamp = $1 " " $2; gsub(/[-:]/, " ", stamp); at[NR] = mktime(stamp) }
$5 == "start" && starts[$3]++ { again[$3] = at[NR] }
END { for (n = 1; n <= NR; n++) { $0 = line[n]; $3 = $3 (($3 in again) && at[n] > again[$3] - 3600 ? "b" : "a"); print } }
' | sort -k3,4 | awk -v skip=$skip -v from="$2" -v to="$3" '
function seconds(stamp) { gsub(/[-:]/, " ", stamp); return mktime(stamp) }
function value(field) { return substr(field, index(field, "=") + 1) }
function delivers(name, state,   line, words, path) {
  path = "conf/" name
  while ((getline line < path) > 0) {
    split(line, words, " ")
    if (words[1] == "include") state = delivers(words[2], state)
    if (words[1] == "deliver") state = words[3]
  }
  close(path)
  return state
}
${DESK_PROGRAM}
FILENAME == "workers.tsv" { ours[$1] = 1; next }
FILENAME == "customers.tsv" { if (FNR > 1 && $2 != "-") payer[$1] = $2; next }
FILENAME == "keys.tsv" { holder[$1] = $2; keyAt[$3] = $1; next }
FILENAME == "objects.tsv" { whole[$1] = $3 + 0; free[$1] = ($2 == "demo"); next }
FILENAME == "gateway.log" {
  if ($3 == "tick") { ticked[$4] = seconds($1 " " $2); latest = $4 }
  if ($5 == "now" && skip != "profile-switch") takenUp[$4, latest] = $8
  if ($5 == "passed" && skip != "key-moved") { moves++; movedAt[moves] = seconds($1 " " $2); moved[moves] = $4; giver[moves] = $7 }
  next
}
{ worker = substr($3, 1, index($3, "[") - 1); if ($3 != process) { process = $3; off = 0; tick = 0; version = ""; live = 1 } }
!(worker in ours) && skip != "foreign-worker" { next }
{ number = substr($3, 1, length($3) - 1) $4 }
numbered[number]++ && $5 == "sent" && skip == "reused-pid" { next }
$5 == "start" { version = $6; live = (skip == "dry-run" || delivers(value($7), "yes") == "yes") }
# A profile is taken up after a tick and before the next transfer.
$5 == "tick" && ((worker, $6) in takenUp) { live = (delivers(takenUp[worker, $6], "yes") == "yes") }
$5 == "tick" { tick = ticked[$6]; off = seconds($1 " " $2) - tick; if ($6 == "n=1") firstOff[worker] = off }
$5 == "sent" && !live { unsent[worker, $6] = 1 }
$5 == "sent" && live {
  size = value($11) + 0; now = seconds($1 " " $2) - off; object = value($9)
  if (tick && (now < tick || now > tick + 5400) && skip != "clock-blip") now = tick + 900
  id = $6 (skip == "shared-ids" ? "" : worker) (skip == "repeated-record" ? $3 : "") (skip == "running-totals" ? size : "")
  if ($10 == "status=200" && size * 1024 == whole[object]) inKib[version] = 1
  if ($10 == "status=200" && size > whole[object]) padding[version] = size - whole[object]
  if ($10 == "status=200" && size + 4194304 == whole[object] && skip != "wrapped-sizes") size = whole[object]
  if ((id in sent) && (size < sent[id] || (size == sent[id] && now >= ended[id]))) next
  unpaid[id] = ($10 == "status=499" || free[object]); called[worker, $6] = id
  sent[id] = size; ended[id] = now; by[id] = version; on[id] = worker; offBy[id] = off
  used[id] = skip == "stale-key" ? value($8) : keyAt[value($7)]
}
END {
  from = seconds(from); to = seconds(to)
  for (name in unsent) if (name in called) delete sent[called[name]]
  for (id in sent) {
    if (skip == "skewed-clock") ended[id] += firstOff[on[id]]
    if (skip == "clock-step") ended[id] += offBy[id] - firstOff[on[id]]
    key = used[id]; customer = holder[key]
    for (move = moves; move > 0; move--) if (moved[move] == key && movedAt[move] > ended[id]) customer = giver[move]
    owner[id] = customer; member[key, ++members[key]] = id; member[customer, ++members[customer]] = id
  }
  rule()
  for (id in sent) {
    size = sent[id]; customer = billed[id] != "" ? billed[id] : owner[id]
    if (unpaid[id] || ended[id] < from || ended[id] >= to) continue
    if (inKib[by[id]] && skip != "kib-sizes") size *= 1024
    if (skip != "padded-sizes") size -= padding[by[id]]
    if (id in share) size = int(size * share[id])
    while (customer in payer) { customer = payer[customer]; if (skip == "payer-chain") break }
    total[customer] += size
  }
  for (customer in total) printf "%s %.0f\n", customer, total[customer]
}' workers.tsv customers.tsv keys.tsv objects.tsv staff.tsv desk.log gateway.log -`;
