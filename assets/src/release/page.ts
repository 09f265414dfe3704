// The filters of a release's page: by text, module, topic and "my resources". All are in the address.

import { unfiltered } from "../anchors";
import { complain, unpack } from "../bulk";
import { all, element, fragment, one } from "../dom";
import { onFilter } from "../filter";
import { choose, chosen, resolveChoice } from "../mine";
import { resolve } from "../names";
import { parameter, setParameters } from "../query";
import { providerEntities, type Question, readQuestions } from "../questions";
import { count, list, outOf } from "../text";
import { type Found, sift } from "./sift";

export async function startRelease(): Promise<void> {
  const form = document.querySelector<HTMLFormElement>(".change-filter");
  if (!form) return;
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener(unfiltered, () => one(".filter-status").append(" What the link leads to is shown too."));
  const topics = all<HTMLAnchorElement>(".topics a");
  for (const link of topics) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      setParameters({ show: parameter("show") === link.id ? "" : link.id }, "");
      void refilter();
    });
  }
  // A topic's anchor leads to its count, and shows just those.
  const showAnchored = () => {
    const anchored = topics.some(({ id }) => id === fragment());
    if (anchored) setParameters({ show: fragment() });
    return anchored;
  };
  addEventListener("hashchange", () => showAnchored() && refilter());
  showAnchored();
  await onFilter(form, filter);
  if (parameter("show") || parameter("only")) await refilter();
}

function refilter(): Promise<void> {
  return unpack().then(filter).catch(complain);
}

async function filter(): Promise<void> {
  const unknown = parameter("only") ? resolveChoice(await providerEntities()) : [];
  const asked = location.search;
  const questions = await readQuestions(parameter("q"));
  if (asked !== location.search) return;
  const mine = chosen().filter((token) => !unknown.includes(token));
  const found = sift({ questions, mine, module: parameter("module"), topic: parameter("show") });
  for (const link of all(".topics a")) {
    const number = one("b", link);
    link.dataset.total ??= number.textContent.replaceAll(",", "");
    number.textContent = outOf(found.byTopic.get(link.id) ?? 0, Number(link.dataset.total));
    if (link.id === parameter("show")) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  const unanswered = await Promise.all(questions.filter((q) => !found.answered.has(q)).map(whyUnanswered));
  if (asked !== location.search) return;
  const misnamed = unknown.length > 0 ? [`No archived release has anything named ${list(unknown)}.`] : [];
  showStatus(found, mine.length, [...misnamed, ...unanswered]);
}

/** Says why a question has no rows. That nothing has its name must not read as "no changes". */
async function whyUnanswered({ text, entities, matches }: Question): Promise<string> {
  if (parameter("module") || parameter("only")) return `Nothing that the other filters leave matches “${text}”.`;
  const named = entities ?? resolve(text, await providerEntities());
  const names = list(named.slice(0, 3).map(({ names }) => names[0]));
  if (named.length === 0) return `No resource or function is named “${text}”, and no row has that text.`;
  return entities && !matches("") ? `No row of ${names} has that text.` : `This release lists nothing for ${names}.`;
}

function showStatus({ changes, notes, general }: Found, mine: number, problems: string[]): void {
  const part = ([shown, total]: Found["changes"], noun: string) =>
    total > 0 ? [`${shown.toLocaleString("en")} of ${count(total, noun)}`] : [];
  const sentences = [...problems];
  const narrowed = changes[0] < changes[1] || notes[0] < notes[1];
  if ((narrowed || mine > 0) && (changes[0] + notes[0] > 0 || problems.length === 0)) {
    const scope = mine > 0 ? `, for your ${count(mine, "resource")}` : "";
    sentences.push(`Showing ${list([...part(changes, "change"), ...part(notes, "note")])}${scope}.`);
  }
  if (general) sentences.push("The filter hides what concerns the whole provider.");
  const status = one(".filter-status");
  status.textContent = `${sentences.join(" ")} `.trimStart();
  const undo = (label: string, change: () => void) => {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      change();
      void refilter();
    });
    status.append(button, " ");
  };
  if (parameter("show")) undo("Show every sort", () => setParameters({ show: "" }, ""));
  if (parameter("only")) undo("Show all resources", () => choose([]));
}
