// In PixiJS and Phaser themselves: screens are recorded, packed, loaded back, and must be drawn as before, with the
// draw calls that Batchwork predicted. BATCHWORK and CHROMIUM name the programs, if they are not in the usual places.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

const tools = path.dirname(import.meta.dirname);
const artFolder = path.join(tools, '../assets/inn');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'batchwork-browser-'));
const batchwork = (...parameters) =>
  execFileSync(process.env.BATCHWORK ?? path.join(tools, '../build/bin/batchwork'), parameters, { cwd: scratch });

const engines = [
  { name: 'PixiJS', script: 'pixi.js/dist/pixi.min.js', target: ['--target', 'pixi'], format: 'json', turns: true },
  { name: 'Phaser', script: 'phaser/dist/phaser.min.js', target: ['--target', 'phaser'], format: 'phaser' },
  {
    name: 'Phaser',
    script: 'phaser/dist/phaser.min.js',
    target: ['--batching', 'adjacent', '--textures', '16'],
    format: 'json',
  },
  {
    name: 'Phaser 3',
    script: 'phaser3/dist/phaser.min.js',
    target: ['--target', 'phaser', '--capacity', '4096'],
    format: 'phaser',
  },
];

const names = fs
  .readdirSync(artFolder, { recursive: true })
  .filter((name) => name.endsWith('.png'))
  .map((name) => name.replaceAll(path.sep, '/'))
  .sort();

let seed = 1;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const scatter = (list, glowing = () => false) =>
  list.map((name, i) => ({ name, x: below(800), y: below(600), flip: [below(2), below(2)], add: glowing(i) }));
const some = (count, among) => Array.from({ length: count }, () => among[below(among.length)]);
const screens = {
  everything: scatter(names),
  shuffled: scatter(some(400, names), (i) => i % 100 > 90),
  crowd: scatter(
    some(
      6000,
      names.filter((name) => name.endsWith('-small.png')),
    ),
  ),
};

// Serves the page, the art and the exports.
const server = http.createServer((request, response) => {
  const [, root, ...rest] = new URL(request.url, 'http://localhost').pathname.split('/');
  const file = path.join({ page: path.join(import.meta.dirname, 'page'), art: artFolder }[root] ?? scratch, ...rest);
  const type = { '.html': 'text/html', '.js': 'text/javascript', '.png': 'image/png' }[path.extname(file)];
  fs.readFile(file, (error, bytes) =>
    response.writeHead(error ? 404 : 200, { 'content-type': type ?? 'application/json' }).end(bytes),
  );
});
let browser;

before(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert.ok(executablePath, 'install chromium, or set CHROMIUM to a Chromium or Chrome');
  browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
});

after(async () => {
  await browser?.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
});

async function play(engine, art) {
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/page/index.html`);
    await page.addScriptTag({ path: path.join(tools, 'node_modules', engine.script) });
    await page.addScriptTag({ path: path.join(tools, 'recorders/record-ledger.js') });
    const played = await page.evaluate((what) => globalThis.play(what), { art, screens });
    fs.writeFileSync(path.join(scratch, 'ledger.json'), played.ledger);
    return played;
  } finally {
    await page.close();
  }
}

// Packs the ledger of the last play, and plays with the result.
async function playPacked(engine, folder) {
  batchwork('pack', 'ledger.json', '-o', folder, '--page-size', '192', ...engine.target);
  const manifest = JSON.parse(fs.readFileSync(path.join(scratch, folder, 'manifest.json')));
  return { manifest, ...(await play(engine, { folder: `/out/${folder}`, format: engine.format, manifest })) };
}

function largestDifference(...pictures) {
  const [a, b] = pictures.map(({ pixels }) => pixels);
  assert.ok(new Set(a).size > 200, 'the picture is blank');
  return a.reduce((most, byte, i) => Math.max(most, Math.abs(byte - b[i])), 0);
}

for (const [number, engine] of engines.entries()) {
  test(`${engine.name} draws the ${engine.format} format as it drew the loose images, in the predicted calls`, async (t) => {
    const loose = await play(engine, { loose: Object.fromEntries(names.map((name) => [name, `/art/${name}`])) });
    const { strategies } = JSON.parse(batchwork('compare', 'ledger.json', '--json', ...engine.target));
    for (const { id, drawCalls } of strategies.find((strategy) => strategy.id === 'none').screens) {
      assert.equal(loose.shown[id].draws, drawCalls, `${id}, loose`);
    }
    // The second round records from atlases, as most games would be recorded.
    for (const round of ['first', 'second']) {
      const { manifest, shown } = await playPacked(engine, `${round}-${number}`);
      assert.ok(manifest.pages.length > 16, 'one draw call could sample every page');
      assert.equal(
        manifest.pages.some((page) => page.cells.some((cell) => cell.turned)),
        Boolean(engine.turns),
      );
      assert.deepEqual(
        manifest.screens.map(({ id }) => id),
        Object.keys(screens),
      );
      for (const { id, drawCalls } of manifest.screens) {
        const difference = largestDifference(loose.shown[id], shown[id]);
        t.diagnostic(
          `${loose.version}, ${round} round, ${id}: ${loose.shown[id].draws} draws loose, ${shown[id].draws} packed, ${drawCalls} predicted; pixels differ by ${difference}`,
        );
        assert.equal(shown[id].draws, drawCalls, id);
        assert.ok(difference <= 2, `${id} differs by ${difference}`);
      }
    }
  });
}
