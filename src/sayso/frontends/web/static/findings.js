// A finding in words, wherever it is shown.

import { h, withCode } from "./dom.js";
import { word } from "./words.js";

export const badge = (severity) => h(`span.badge.${severity}`, word(severity));

export const advice = (suggestion) =>
  suggestion.trim() && h("span.aside", "→ ", withCode(suggestion));

export const findingText = ({ message, expected, actual, suggestion }) => [
  withCode(message),
  ![expected, actual].every((value) => message.includes(value)) &&
    h(
      "span.aside",
      `${word("expected")} `,
      h("b", expected || "-"),
      ` · ${word("actual")} `,
      h("b", actual || "-"),
    ),
  advice(suggestion),
];

export const placeText = ({ place, location }) => place ?? location;

export const findingLines = (findings, placeView = placeText) =>
  findings.map((one) => {
    const place = !one.message.includes(one.location) && [placeView(one), ": "];
    return h("p.finding", badge(one.severity), " ", place, findingText(one));
  });
