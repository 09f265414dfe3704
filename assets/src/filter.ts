// What the filters of all pages share. A filter hides elements by their hidden attribute; anchors.ts may show them again.

import { complain, unpack } from "./bulk";
import { all } from "./dom";
import { parameter, setParameters } from "./query";

type Field = HTMLInputElement | HTMLSelectElement;

/**
 * Keeps each field of a filter in the address, under its name. Calls apply as one is edited, and at once if the address
 * has any. All of the page's bulk is loaded first.
 */
export async function onFilter(filter: HTMLElement, apply: () => void | Promise<void>): Promise<void> {
  const fields = filter.matches("input") ? [filter as Field] : all<Field>("[name]", filter);
  const run = () => unpack().then(apply).catch(complain);
  filter.addEventListener("input", () => {
    setParameters(Object.fromEntries(fields.map(({ name, value }) => [name, value])));
    void run();
  });
  for (const field of fields) {
    const wanted = parameter(field.name);
    // A select that lacked the option would show everything, as if the address had asked for that.
    if (wanted && field instanceof HTMLSelectElement && ![...field.options].some(({ value }) => value === wanted)) {
      field.add(new Option(wanted));
    }
    field.value = wanted;
  }
  if (fields.some(({ value }) => value)) await run();
}
