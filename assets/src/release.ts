// The filters of a release page: by text, module, severity and "my resources".

import { all, element, one, onFilter } from "./dom";
import { among, choose, chosen } from "./mine";
import { count, matcher } from "./text";

export function startRelease(): void {
  const form = document.querySelector<HTMLFormElement>(".change-filter");
  if (!form) return;
  form.addEventListener("submit", (event) => event.preventDefault());
  onFilter(form, () => filter(form));
  if (chosen().length > 0) filter(form);
}

function filter(form: HTMLFormElement): void {
  const fields = new FormData(form);
  const text = String(fields.get("text")).trim();
  const module = fields.get("module");
  const matches = matcher(text);
  const mine = chosen();
  let shown = 0;
  let total = 0;
  for (const section of all("section.severity")) {
    const beforeSection = shown;
    for (const group of all(".group", section)) {
      const { token = "", formerly = "" } = group.dataset;
      const wanted =
        fields.has(section.id) &&
        (!module || group.dataset.module === module) &&
        (mine.length === 0 || [token, ...formerly.split(" ")].some((name) => among(mine, name)));
      const beforeGroup = shown;
      for (const row of all(".change", group)) {
        row.hidden = !wanted || (text !== "" && !matches(`${token} ${one(".what", row).textContent}`));
        if (!row.hidden) shown++;
        total++;
      }
      group.hidden = shown === beforeGroup;
    }
    section.hidden = shown === beforeSection;
  }
  showStatus(form, shown, total, mine.length);
}

function showStatus(form: HTMLFormElement, shown: number, total: number, mine: number): void {
  const status = one(".filter-status");
  status.replaceChildren();
  if (shown < total || mine > 0) {
    status.append(`Showing ${shown.toLocaleString("en")} of ${count(total, "change")}`);
    status.append(mine > 0 ? `, for your ${count(mine, "resource")}. ` : ".");
  }
  if (mine > 0) {
    const reset = element("button", { type: "button" }, "Show all resources");
    reset.addEventListener("click", () => {
      choose([]);
      filter(form);
    });
    status.append(reset);
  }
}
