// A reader's journeys in Firefox, on the site of the docker provider. TestInFirefox in
// generator/internal/testkit/browser builds that site and calls run. None of this is part of a site.

import { launch, type Page } from "puppeteer-core";

export interface Settings {
  firefox: string;
  /** Of a proxy on loopback that refuses everything. */
  proxyPort: number;
  /** The site's roots, each with its final slash. */
  roots: string[];
  /** A stack export that runs 4.4.5 and has a Container. */
  stack: string;
  /** The number of breaking changes that `annals diff` finds from 3.6.1 to 4.2.4. */
  breaks: number;
  patienceMS: number;
}

/** Waits until the text of a selector's elements holds a text. */
async function reads(page: Page, selector: string, want: string): Promise<void> {
  const texts = `[...document.querySelectorAll(${JSON.stringify(selector)})].map((e) => e.textContent).join("\\n")`;
  await page.waitForFunction(`${texts}.includes(${JSON.stringify(want)})`).catch(async () => {
    throw new Error(`at ${page.url()}, ${selector} reads "${await page.evaluate(texts)}", want "${want}"`);
  });
}

/** Waits until an element starts within the window and nothing covers it. */
async function inView(page: Page, selector: string): Promise<void> {
  const test = (selector: string) => {
    const target = document.querySelector(selector);
    const box = target?.getBoundingClientRect();
    return box && target?.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 8));
  };
  await page.waitForFunction(test, {}, selector).catch(() => {
    throw new Error(`at ${page.url()}, ${selector} is not in view`);
  });
}

async function search(page: Page, root: string): Promise<void> {
  await page.goto(`${root}index.html`);
  await page.keyboard.type("/netwrk ipam_driver");
  await reads(page, "[aria-selected=true] .title", "Network › ipamDriver");
  await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
  await reads(page, "h1", "Network");
  await inView(page, '[id="input.ipamDriver"]:target');
}

async function compare(page: Page, root: string, { stack, breaks }: Settings): Promise<void> {
  await page.goto(`${root}docker/compare/index.html#3.6.1...4.2.4`);
  await reads(page, ".verdict", `From 3.6.1 to 4.2.4: ${breaks} breaking changes`);
  await page.type("[name=names]", "remote image\n");
  await reads(page, ".verdict", "From 3.6.1 to 4.2.4, for your 1 resource");
  await page.select("[name=to]", "5.2.0");
  await reads(page, ".verdict", "From 3.6.1 to 5.2.0, for your 1 resource");
  await (await page.$("input[name=stack]"))?.uploadFile(stack);
  await reads(page, ".verdict", "From 4.4.5 to 5.2.0,");
  await reads(page, ".verdict", "your stack");
  await page.evaluate("history.go(-2)");
  await reads(page, ".verdict", "From 3.6.1 to 4.2.4, for your 1 resource");
  await reads(page, "[name=to] :checked", "4.2.4");
  await reads(page, ".chosen", "RemoteImage");
  await page.evaluate("history.go(2)");
  await reads(page, ".verdict", "your stack");
  await page.reload();
  await reads(page, ".mine-status", "The stack was not kept");
  await reads(page, ".verdict", "From 4.4.5 to 5.2.0, for your 3 resources");
}

/** Links a line far down the page, and comes back to it by a reload and by the link alone. */
async function lineLink(page: Page, root: string): Promise<void> {
  await page.goto(`${root}docker/4.11.0/files/index.html`);
  await page.waitForSelector(".file td > a");
  const number = (await page.$$(".file[open] tr.a td:nth-child(2)")).at(-1);
  const line = await number?.evaluate((cell) => cell.parentElement?.textContent);
  if (!number || !line) throw new Error(`${page.url()} has no added line`);
  await number.evaluate((cell) => cell.scrollIntoView({ block: "center" }));
  await page.waitForFunction((cell) => cell.checkVisibility({ contentVisibilityAuto: true }), {}, number);
  await number.click();
  await reads(page, ".marked", line);
  const link = await page.evaluate(() => location.href);
  for (const arrive of [() => page.reload(), () => page.goto("about:blank").then(() => page.goto(link))]) {
    await arrive();
    await reads(page, ".marked", line);
    await inView(page, ".marked");
  }
}

/** Makes every journey from every root, and throws if any fails. */
export async function run(settings: Settings): Promise<void> {
  const browser = await launch({
    browser: "firefox",
    executablePath: settings.firefox,
    timeout: 4 * settings.patienceMS,
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: {
      "security.fileuri.strict_origin_policy": true, // as readers have it; Puppeteer turns it off
      // Puppeteer turns off updates and telemetry. Whatever else Firefox asks for ends at the proxy.
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": settings.proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": settings.proxyPort,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disablePrefetch": true,
      "network.trr.mode": 5,
      "dom.push.connection.enabled": false,
    },
  });
  const faults: string[] = [];
  try {
    for (const root of settings.roots) {
      for (const journey of [search, compare, lineLink]) {
        const note = (fault: unknown) => faults.push(`${journey.name} from ${root}: ${fault}`);
        const page = await browser.newPage();
        page.setDefaultTimeout(settings.patienceMS);
        page.on("pageerror", note);
        await journey(page, root, settings).catch(note);
        await page.close();
      }
    }
  } finally {
    await browser.close();
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
}
