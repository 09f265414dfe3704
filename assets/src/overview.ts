// The filter of a provider's list of resources and functions.

import { all, one, onFilter } from "./dom";
import { matcher } from "./text";

export function startOverview(): void {
  const input = document.querySelector<HTMLInputElement>(".entity-filter");
  if (!input) return;
  onFilter(input, () => {
    const matches = matcher(input.value);
    let shown = 0;
    for (const module of all(".module")) {
      const name = one("h3", module).textContent;
      const before = shown;
      for (const item of all("li", module)) {
        item.hidden = !matches(`${document.documentElement.dataset.provider} ${name} ${item.textContent}`);
        if (!item.hidden) shown++;
      }
      module.hidden = shown === before;
    }
    one("output").textContent = input.value ? `${shown.toLocaleString("en")} shown` : "";
  });
}
