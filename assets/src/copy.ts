import { all, element } from "./dom";
import { withoutFilters } from "./query";

const toast = element("div", { class: "toast", role: "status" });
let hiding = 0;

/** Says something briefly, to the eye and to screen readers. */
export function announce(message: string, seconds = 2): void {
  toast.textContent = message;
  clearTimeout(hiding);
  hiding = window.setTimeout(() => toast.replaceChildren(), seconds * 1000);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce(`${what} copied`);
  } catch {
    announce("The browser does not let this page copy", 4);
  }
}

export function enableCopying(): void {
  document.body.append(toast);
  for (const code of all(".copyable")) {
    const text = code.textContent ?? "";
    const button = element("button", { type: "button", class: "copy", "aria-label": `Copy ${text}` }, "copy");
    button.addEventListener("click", () => copy(text, "Text"));
    code.after(button);
  }
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a.self");
    if (link) void copy(withoutFilters(new URL(link.href)).href, "Link");
  });
}
