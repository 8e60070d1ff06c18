import { ACTS, CONDITIONS, MENTIONS } from '../../../../../fixtures/os/desk.ts';

const learn = (group: string, wordings: Record<string, string[]>): string =>
  Object.entries(wordings)
    .flatMap(([sort, all]) => all.map((wording) => `  learn("${group}", "${sort}", "${wording}")`))
    .join('\n');

/**
 * The part of the reference solution's awk program that reads the desk's notes. It is told their wordings. From the
 * transfers in `ended`, `used` and `member`, `rule` fills `share` and `billed`.
 */
export const DESK_PROGRAM = String.raw`
BEGIN {
${learn('mention', MENTIONS)}
${learn('act', ACTS)}
${learn('condition', CONDITIONS)}
}
function learn(group, sort, wording,   n) {
  n = group SUBSEP (++known[group]); sortOf[n] = sort; wordsOf[n] = wording
  gsub(/[.]/, "[.]", wording); gsub(/[{][a-z]+[}]/, "[A-Za-z0-9#:-]+", wording); shapeOf[n] = wording
}
function fit(group,   n, i, count, form, word) {
  for (n = 1; n <= known[group]; n++) if (match(text, shapeOf[group, n])) {
    count = split(wordsOf[group, n], form, " "); split(substr(text, RSTART, RLENGTH), word, " ")
    text = substr(text, 1, RSTART - 1) "IT" substr(text, RSTART + RLENGTH)
    for (i = 1; i <= count; i++) if (form[i] ~ /^[{]/) { gsub(/[^a-z]/, "", form[i]); gsub(/[.,#]/, "", word[i]); slot[form[i]] = word[i] }
    return sortOf[group, n]
  }
  return ""
}
function beside(group, moment, side,   n, id, best) {
  for (n = members[group]; n > 0; n--) {
    id = member[group, n]
    if ((ended[id] - moment) * side > 0 && (best == "" || (ended[best] - ended[id]) * side > 0)) best = id
  }
  return best
}
function mentioned(   sort, anchor, side) {
  sort = fit("mention"); side = sort ~ /Next|After/ ? 1 : -1; anchor = about[slot["note"]]
  if (sort == "") return ""
  if (sort == "named") return called[slot["worker"], "req=" slot["req"]]
  if (sort == "same") return anchor
  if (sort ~ /Next|Previous/) return beside(used[anchor], ended[anchor], side)
  return beside(slot[sort ~ /key/ ? "key" : "customer"], seconds(slot["date"] " " slot["time"]), side)
}
function dismiss(name, now,   other) {
  if (until[name] <= now) return
  until[name] = now
  for (other in grantor) if (grantor[other] == name) dismiss(other, now)
}
function rule(   n, word, now, writer, act, clerk) {
  for (n = 1; n <= notes; n++) {
    text = note[n]; split(text, word, " "); now = seconds(word[1] " " word[2]); writer = word[4]; sub(/:/, "", writer)
    stands[n] = now < until[writer]; about[n] = mentioned(); act = fit("act"); clerk = slot["clerk"]
    if (act == "withdraw") withdraws[n] = slot["note"]
    if (act == "dismiss" && stands[n]) dismiss(clerk, now)
    if (act == "grant" && stands[n] && until[clerk] <= now) {
      grantor[clerk] = writer; until[clerk] = now + 3600 * slot["hours"]
      if (until[clerk] > until[writer]) until[clerk] = until[writer]
    }
    if (act ~ /waive|restore|halve|shift/) { part[n] = act == "waive" ? 0 : act == "halve" ? 0.5 : 1; onto[n] = act == "shift" ? slot["customer"] : "" }
    if (act == "copy") { part[n] = part[slot["note"]]; onto[n] = onto[slot["note"]] }
    sense[n] = fit("condition"); hangsOn[n] = slot["note"]
  }
  for (n = notes; n > 0; n--) if (stands[n] && (n in withdraws)) stands[withdraws[n]] = 0
  for (n = 1; n <= notes; n++) {
    if (sense[n] != "" && stands[hangsOn[n]] != (sense[n] == "if")) stands[n] = 0
    if (stands[n] && (n in part)) { share[about[n]] = part[n]; billed[about[n]] = onto[n] }
  }
}
FILENAME == "staff.tsv" { if ($2 == "head") until[$1] = 1e12; next }
FILENAME == "desk.log" { note[++notes] = $0; next }`;
