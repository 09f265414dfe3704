import { one, preferences } from "./dom";

const html = document.documentElement;

export function applyTheme(): void {
  const chosen = preferences.get("theme");
  if (chosen) html.dataset.theme = chosen;
}

/** Switching back to what the system prefers forgets the choice, so that the site follows the system again. */
export function enableThemeSwitch(): void {
  one("button.theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (html.dataset.theme ?? system) === "dark" ? "light" : "dark";
    if (next === system) delete html.dataset.theme;
    else html.dataset.theme = next;
    preferences.set("theme", next === system ? "" : next);
  });
}
