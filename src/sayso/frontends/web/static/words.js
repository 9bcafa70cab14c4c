// The page's own words for the parts of a finding.

import { tr } from "./language.js";

const KOREAN = {
  actual: "실제",
  change: "내용",
  error: "오류",
  expected: "기대",
  info: "참고",
  location: "위치",
  message: "내용",
  severity: "심각도",
  warning: "경고",
};

export const word = (key) => tr(key, KOREAN[key]);
