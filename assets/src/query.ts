// The part of the address after "?", where filters and the choice of resources are kept.

export function parameter(name: string): string {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** Returns a query with some parameters changed. One that is empty is left out. */
export function queryWith(changed: Record<string, string>, from = location.search): string {
  const all = Object.entries({ ...Object.fromEntries(new URLSearchParams(from)), ...changed });
  const encode = (value: string) => encodeURIComponent(value).replace(/%3A|%2F|%2C/g, decodeURIComponent);
  const parts = all.flatMap(([name, value]) => (value ? `${encode(name)}=${encode(value)}` : []));
  return parts.length > 0 ? `?${parts.join("&")}` : "";
}

/** Returns an address to pass on. It keeps the choice of resources, but not what the reader last typed or pressed. */
export function withoutFilters(address: URL): URL {
  address.search = queryWith({ q: "", module: "", show: "" }, address.search);
  return address;
}

/** Changes some parameters of the page's address, with no new entry in the history. */
export function setParameters(changed: Record<string, string>, hash = location.hash): void {
  const url = new URL(location.href);
  [url.search, url.hash] = [queryWith(changed), hash];
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}
