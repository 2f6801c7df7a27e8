// Violations and a house style's alerts in one shape, with offsets that the text box can use.

import { capitalised } from "./dom.js";
import { setup } from "./server.js";
import { offsetsOf } from "./spans.js";

export const SEVERITIES = { HIGH: "High", MEDIUM: "Medium", LOW: "Low", skip: "Not counted" };
/** The filters that are not a rule's number. */
export const STYLE = "style";
export const ROUTE = "route";

export const faultOf = (rule) => capitalised(setup.rules[rule].fault);

export function findingsOf(score, source) {
  const { inUnits } = offsetsOf(source);
  const passages = score.to_reach?.passages ?? [];
  const finding = (each, kind) => ({
    ...inUnits(each),
    ...kind,
    isWhole: each.text.startsWith(each.sentence),
    context: inUnits({ start: each.sentence_start, end: each.start }),
    replacements: each.fix?.replacements.map(inUnits) ?? [],
    source,
  });
  const violations = score.violations.map((each) => {
    const isOnRoute = passages.some(
      ({ start, end, rules }) => start <= each.start && each.start < end && rules.includes(each.name),
    );
    const tone = each.adjusted_severity;
    const groups = isOnRoute ? [each.rule, ROUTE] : [each.rule];
    return finding(each, { title: faultOf(each.rule), tone, label: SEVERITIES[tone], groups });
  });
  const alerts = score.alerts.map((each) =>
    finding(each, { title: each.check, tone: STYLE, label: `Style ${each.level}`, groups: [STYLE] }),
  );
  return [...violations, ...alerts].sort((one, other) => one.start - other.start);
}

export const within = (findings, group) =>
  group === null ? findings : findings.filter((each) => each.groups.includes(group));
