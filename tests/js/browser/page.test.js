// Plays the web example by clicks in Chromium, on a phone's screen. Screenshots stay in the folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { Rules } from "libblackjack";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { inCheckout } from "../support.js";

const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

cpSync(inCheckout("examples/web"), ".", {
  recursive: true,
  filter: (path) => !/node_modules|package/.test(path.split("examples")[1]),
});

const files = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const body = await readFile(`.${pathname}`).catch(() => null);
  response
    .writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "" })
    .end(body);
}).listen(0, "127.0.0.1");
await once(files, "listening");
const unbundled = `http://127.0.0.1:${files.address().port}/index.html`;

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  files.close();
});

async function open(t, address) {
  const page = await browser.newPage(PHONE);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  await page.waitForSelector("#rules option", { state: "attached" });
  const texts = (selector) => page.locator(selector).allTextContents();
  const click = (name) => page.click(`button[name=${name}]`);
  return { page, texts, click };
}

async function playsTwoRounds(t, address) {
  const { page, texts, click } = await open(t, `${address}?rules=6D&seed=7`);
  await click("deal");
  assert.deepEqual(await texts("#dealer .card"), ["4♠", ""]);
  assert.deepEqual(await texts("#hands .card"), ["5♥", "10♥"]);
  await click("hint");
  assert.deepEqual(await texts(".advised"), ["stand"]);
  await click("hit");
  assert.deepEqual(await texts("#hands p"), ["25 · stake 10 · bust -10"]);
  await click("deal");

  const table = await texts("main");
  await page.reload();
  assert.deepEqual(await texts("main"), table);
  await click("stand");
  assert.deepEqual(await texts("#money"), ["Bankroll 1000 (+10)"]);
}

test("the page plays, hints and resumes with no bundler", (t) => playsTwoRounds(t, unbundled));

const viteOptions = {
  logLevel: "warn",
  server: { host: "127.0.0.1", port: 0 },
  preview: { host: "127.0.0.1", port: 0 },
};

test("and under Vite's development server", async (t) => {
  const server = await (await vite.createServer(viteOptions)).listen();
  t.after(() => server.close());
  await playsTwoRounds(t, server.resolvedUrls.local[0]);
});

test("and as Vite builds it", async (t) => {
  await vite.build({ ...viteOptions, build: { chunkSizeWarningLimit: 2000 } });
  const server = await vite.preview(viteOptions);
  t.after(() => server.close());
  await playsTwoRounds(t, server.resolvedUrls.local[0]);
});

test("each variant plays with a side bet, and fits the screen", async (t) => {
  const { page, texts, click } = await open(t, `${unbundled}?seed=11`);
  const fits = () =>
    page.evaluate(
      () =>
        [...document.querySelectorAll("footer button")]
          .filter((button) => button.checkVisibility())
          .every((button) => {
            const { right, bottom, height } = button.getBoundingClientRect();
            return right <= 360 && bottom <= 640 && height >= 44;
          }) && document.documentElement.scrollWidth <= 360,
    );

  await page.selectOption("#side-bet", "perfect-pairs");
  for (const variant of Rules.variants) {
    await page.selectOption("#rules", variant);
    await page.click("#new-game");
    await click("deal");
    assert.match((await texts("#extras li"))[0], /^perfect-pairs: (won|lost)/);
    while (await page.isHidden("#betting")) {
      assert.ok(await fits());
      await click("hint");
      await page.screenshot({ path: `${variant}-hint.png` });
      await page.click(".advised");
    }
    assert.ok(await fits());
    assert.deepEqual(await texts("#error"), [""]);
    await page.screenshot({ path: `${variant}.png` });
  }
});

test("a refusal is shown as text, and a damaged save gives way to a new game", async (t) => {
  const { page, texts, click } = await open(t, `${unbundled}?rules=<b>H17`);
  assert.match((await texts("#error"))[0], /^unknown rule "<b>H17"/);
  await page.goto(unbundled);
  await page.fill("#bet", "2000");
  await click("deal");
  assert.deepEqual(await texts("#error"), ["seat 0 cannot bet 2000: its bankroll is 1000"]);

  await page.evaluate(() => localStorage.setItem(localStorage.key(0), '{"query":"","save":"x"}'));
  await page.reload();
  assert.match((await texts("#error"))[0], /could not be resumed/);
  assert.deepEqual(await texts("#money"), ["Bankroll 1000"]);
});
