// The filters of the home page's list of providers, and of a provider's list of resources and functions.

import { all, one } from "./dom";
import { onFilter } from "./filter";
import { readQuestions } from "./questions";
import { matcher, shownOrNone } from "./text";

export async function startHome(): Promise<void> {
  const input = document.querySelector<HTMLInputElement>(".provider-filter");
  if (!input) return;
  await onFilter(input, () => {
    const matches = matcher(input.value);
    const items = all(".provider-list li");
    for (const item of items) item.hidden = !matches(`${one("a", item).textContent} ${item.title}`);
    tally(input, items);
  });
}

export async function startOverview(): Promise<void> {
  const input = document.querySelector<HTMLInputElement>(".entity-filter");
  if (!input) return;
  await onFilter(input, async () => {
    const text = input.value;
    const questions = await readQuestions(text);
    if (text !== input.value) return;
    const provider = document.documentElement.dataset.provider;
    for (const module of all(".module")) {
      const moduleName = one("h3", module).textContent;
      const items = all("li", module);
      for (const item of items) {
        const name = (moduleName === "index" ? "" : `${moduleName}.`) + one("a", item).textContent.replace("()", "");
        // Run together, the parts of a name also match as Terraform joins them: storage_bucket.
        const spelt = `${moduleName} ${provider}${name.replaceAll(".", "")} ${item.textContent}`;
        const fits = questions.some(({ entities, matches }) =>
          entities ? entities.some(({ names }) => names.includes(name.replaceAll("/", "."))) : matches(spelt),
        );
        item.hidden = questions.length > 0 && !fits;
      }
      module.hidden = items.every((item) => item.hidden);
    }
    tally(input, all(".module li"));
    // A list that would take the page over its budget is in a fold.
    if (input.value) one(".modules").closest("details")?.toggleAttribute("open", true);
  });
}

function tally(input: HTMLInputElement, items: HTMLElement[]): void {
  one("output").textContent = input.value ? shownOrNone(items.filter((item) => !item.hidden).length) : "";
}
