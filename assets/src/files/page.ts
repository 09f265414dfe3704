// A page of a release's files: its list, and its line diffs.

import { findAnchorsWith } from "../anchors";
import { unpackShown } from "../bulk";
import { all, one } from "../dom";
import { onFilter } from "../filter";
import { addKeyStops, enableLineLinks, findLine } from "./lines";
import { filterFiles } from "./list";
import { arrange, enableSplitting } from "./split";

export async function startFiles(): Promise<void> {
  findAnchorsWith(findLine);
  const filter = document.querySelector<HTMLInputElement>(".file-filter");
  if (filter) await onFilter(filter, () => filterFiles(filter));
  if (!document.querySelector("button.split")) return;
  enableFolding();
  enableSplitting();
  enableLineLinks();
  await unpackShown();
  arrange();
  addKeyStops();
}

function enableFolding(): void {
  const button = one(".fold-all");
  let open = true;
  button.addEventListener("click", () => {
    open = !open;
    button.textContent = open ? "Fold all" : "Unfold all";
    for (const file of all<HTMLDetailsElement>("details.file")) file.open = open;
  });
}
