// Drives the pages that html_test.go wrote. SCREENSHOTS=DIR also saves a picture of each.
const assert = require("node:assert/strict");
const path = require("node:path");
const { test, after } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const launched = chromium.launch({
  executablePath: process.env.CHROMIUM,
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(async () => (await launched).close());

// Any error, refusal by the policy, dialog or further request fails the test.
function onPage(title, name, options, check) {
  test(title, async (t) => {
    const context = await (await launched).newContext({ viewport: { width: 1360, height: 1000 }, offline: true, ...options });
    const page = await context.newPage();
    const url = pathToFileURL(path.join(process.env.PAGES, `${name}.html`)).href;
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("dialog", (dialog) => trouble.push(dialog.message()));
    page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
    await page.goto(url);
    if (name !== "sample") t.diagnostic(`${name} loads in ${await page.evaluate(() => Math.round(performance.now()))} ms`);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${title.split(" ")[0]}.png`), fullPage: true });
    await check(page, trouble);
    assert.deepEqual(trouble, []);
    await context.close();
  });
}

const text = (page, selector) => page.locator(selector).first().textContent();
const rows = (page) => page.locator(".rows .row").count();

onPage("verdicts come first, worst on top, with the first failure open", "sample", {}, async (page) => {
  assert.equal(await text(page, "h1"), "red");
  assert.deepEqual(await page.locator(".group .badge").allTextContents(), ["red", "incomplete", "yellow"]);
  assert.match(await text(page, ".detail"), /api\/create.*json\.total > 0 is false.*price of A-2 is unknown/s);
  assert.equal(await page.locator(".detail .sgr31").last().textContent(), '+"A-2"');
  assert.match(await text(page, ".group.yellow"), /skill lift \+33\.3 points/);
  assert.equal(await text(page, "tbody tr:has(.mark.fail)"), "api1/2");
  assert.equal(await page.locator(".diagram path").count(), 6, "the edge from create to delete is implied");
  assert.equal(await text(page, ".node.error"), "12 × forecast[…]");
});

onPage("filters narrow the list and the graph", "sample", {}, async (page) => {
  await page.getByRole("button", { name: "2 fail" }).click();
  assert.equal(await rows(page), 2);
  assert.equal(await page.locator(".node:not(.faded)").count(), 2);
  await page.keyboard.press("/");
  await page.keyboard.type("NOBODY");
  assert.match(await text(page, ".detail"), /pr\/reviewers.*0 of 2 passed.*agent: Nobody\./s);
  await page.keyboard.type(" nowhere");
  assert.equal(await text(page, ".detail"), "No case matches.");
  await page.getByRole("button", { name: "review", exact: true }).click();
  await page.getByLabel("Order").selectOption("Slowest first");
  assert.equal(await rows(page), 3);
  assert.match(await text(page, ".rows .row"), /^pr\/describe.*2,400 tokens · \$0\.0310/);
  await page.locator(".comparison .link").click();
  assert.equal(await rows(page), 22);
  assert.match(await text(page, ".detail h2"), /api\/create/);
});

onPage("keys and clicks move the selection, and the address keeps it", "sample", {}, async (page) => {
  await page.getByRole("listbox").focus();
  await page.keyboard.press("ArrowDown");
  assert.equal(await text(page, ".node.current"), "api/read");
  assert.match(await text(page, ".detail"), /Blocked by.*api\/create/);
  await page.locator(".node", { hasText: "asks for rain" }).click();
  await page.reload();
  assert.match(await text(page, ".detail"), /no host was chosen/);
});

onPage("dark follows the system, and can be switched", "sample", { colorScheme: "dark" }, async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), "rgb(14, 17, 22)");
  await page.getByRole("button", { name: "Light" }).click();
  assert.equal(await background(), "rgb(245, 246, 248)");
});

onPage("phones need no sideways scrolling", "sample", { viewport: { width: 390, height: 800 } }, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

onPage("scriptless viewers get the verdict and the failures", "sample", { javaScriptEnabled: false }, async (page) => {
  assert.match(await text(page, "main"), /^Verdict: RED.*json\.total > 0 is false/s);
});

onPage("text stays text, and the policy stops other scripts", "tricky", {}, async (page, trouble) => {
  assert.match(await text(page, ".detail h2"), /<img src=x onerror=alert\(1\)>\{\{script\}\}\\x1b\[31m\\u202e$/);
  assert.doesNotMatch(await text(page, "main"), /[\x1b\u202e]/);
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(trouble, []);
  await assert.rejects(page.addScriptTag({ content: "document.title = 'ran'" }));
  assert.equal(await page.title(), "skilltest: RED");
  trouble.length = 0;
});

onPage("errors in specs are shown", "error", {}, async (page) => {
  assert.equal(await text(page, "h1"), "error");
  assert.match(await text(page, "main"), /unknown block/);
});

for (const name of ["pairs", "chain", "fan"]) {
  onPage(`${name} of 10,000 cases stay a small page, with the last in reach`, name, {}, async (page) => {
    await page.getByRole("listbox").focus();
    await page.keyboard.press("End");
    assert.equal(await page.locator("[aria-selected=true]").getAttribute("aria-posinset"), "10000");
    assert.equal(await page.locator(".node.current").count(), 1);
    assert.ok((await page.locator("*").count()) < 1500);
  });
}
