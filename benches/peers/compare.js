// Times inkpop and three.js in turn on each scene, saves both pictures, and prints the ratios.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";

const HERE = import.meta.dirname;
const FRAMES = 15;
const ORIGIN = "http://peer.invalid";
const PAGE = `<script type="importmap">{ "imports": {
  "three": "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "@pixiv/three-vrm": "/node_modules/@pixiv/three-vrm/lib/three-vrm.module.js" } }</script>`;

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    inkpop: { type: "string", default: join(HERE, "../../target/release/inkpop") },
    chromium: { type: "string", default: "/usr/bin/chromium" },
    model: { type: "string", default: join(HERE, "../../assets/duel/runner.glb") },
    avatar: { type: "string", default: join(HERE, "../../assets/duel/ember.glb") },
    rounds: { type: "string", default: "3" },
    pictures: { type: "string", default: join(HERE, "../../target/peers") },
  },
});

/** @typedef {{ name: string, scene: string, set: string[], model?: string, smooth?: boolean, target: number }} Case */
/** three.js has 64 lamps in both cases, because it cannot link a shader for 1,024. @type {Case[]} */
const CASES = [
  { name: "avatar", scene: "avatar", set: [], model: flags.avatar, smooth: true, target: 0.9 },
  { name: "duel", scene: "duel", set: [], target: 1 },
  { name: "lights-64", scene: "lights", set: ["lights=64"], target: 0.18 },
  { name: "lights-1024", scene: "lights", set: ["lights=1024"], target: 0.3 },
  { name: "crowd", scene: "crowd", set: [], model: flags.model, target: 0.6 },
  { name: "field", scene: "field", set: [], target: 0.9 },
];

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * @param {string} command
 * @param {Case} one
 * @param {string[]} more
 */
function inkpop(command, { scene, set, model, smooth }, more) {
  const settings = [...set, ...(model ? [`model=${resolve(model)}`] : [])].flatMap((pair) => ["--set", pair]);
  const common = [join(HERE, `../scenes/${scene}.lua`), "--aa", smooth ? "fast" : "off", ...settings];
  return execFileSync(flags.inkpop, [command, ...common, ...more], { encoding: "utf8" });
}

/**
 * The browser is closed again, so that it takes no time from the other side.
 * @param {Case} one
 * @returns {ReturnType<typeof import("./page.js").measure>}
 */
async function three({ scene, model, smooth }) {
  const args = ["--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath: flags.chromium, headless: false, args });
  try {
    const page = await browser.newPage();
    await page.route(`${ORIGIN}/**`, (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
      if (pathname === "/favicon.ico") return route.abort();
      return route.fulfill({ path: pathname === "/model" ? model : join(HERE, pathname) });
    });
    await page.goto(ORIGIN);
    return await page.evaluate(
      async ({ file, scene, smooth, frames }) => (await import(file)).measure(scene, { model: "/model", smooth }, frames),
      { file: "/page.js", scene, smooth, frames: FRAMES },
    );
  } finally {
    await browser.close();
  }
}

/** @param {string[]} cells */
const printRow = ([name, ...rest]) => console.log(name.padEnd(14) + rest.map((cell) => cell.padStart(10)).join(""));

mkdirSync(flags.pictures, { recursive: true });
const devices = new Set();
printRow(["milliseconds", "inkpop", "three.js", "ratio", "target"]);
for (const one of CASES.filter(({ name }) => !filters.length || filters.some((part) => name.includes(part)))) {
  const rounds = [];
  for (let round = 0; round < Number(flags.rounds); round++) {
    const ours = JSON.parse(inkpop("bench", one, ["--frames", `${FRAMES}`, "--json"]));
    const theirs = await three(one);
    rounds.push({ ours: ours.frame.median, theirs: median(theirs.times) });
    devices.add(`inkpop: ${ours.device}`).add(`three.js: ${theirs.device}`);
    writeFileSync(join(flags.pictures, `${one.name}-three.png`), theirs.picture.split(",")[1], "base64");
  }
  inkpop("render", one, ["-o", join(flags.pictures, `${one.name}-inkpop.png`)]);
  const times = [rounds.map(({ ours }) => ours), rounds.map(({ theirs }) => theirs)].map(median);
  const ratio = median(rounds.map(({ ours, theirs }) => ours / theirs));
  printRow([one.name, ...times.map((time) => time.toFixed(1)), ratio.toFixed(2), one.target.toFixed(2)]);
}
console.log(["", ...devices, `The pictures are in ${resolve(flags.pictures)}`].join("\n"));
