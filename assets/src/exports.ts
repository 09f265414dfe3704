// The filter of a module's exports.

import { all, one } from "./dom";
import { onFilter } from "./filter";
import { matcher, shownOrNone } from "./text";

export async function startExports(): Promise<void> {
  const input = document.querySelector<HTMLInputElement>(".export-filter");
  if (!input) return;
  await onFilter(input, () => {
    const matches = matcher(input.value);
    let shown = 0;
    for (const section of all(".export")) {
      const name = one("h2", section).textContent;
      section.hidden = !matches(name) && !all(".tree b", section).some((b) => matches(`${name} ${b.textContent}`));
      if (!section.hidden) shown++;
    }
    one("output").textContent = input.value ? shownOrNone(shown) : "";
  });
}
