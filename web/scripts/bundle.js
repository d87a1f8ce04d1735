// Writes the site: node bundle.js WORK OUT. A file in assets/ is named after its contents.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

const [work, out] = process.argv.slice(2);
const web = path.dirname(import.meta.dirname);
const read = (...parts) => fs.readFileSync(path.resolve(web, ...parts));
const digest = (data, encoding) => createHash("sha256").update(data).digest(encoding);
const site = new Map();

function asset(name, data) {
  const url = `assets/${name.replace(".", `-${digest(data, "hex").slice(0, 12)}.`)}`;
  site.set(url, data);
  return { url, size: data.length };
}

function bundle(entry, constants = {}, options = {}) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  return buildSync({
    entryPoints: [path.join(web, "src", entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox115", "safari16.4"],
    loader: { ".woff2": "dataurl" },
    define: Object.fromEntries(define),
    ...options,
  }).outputFiles[0].contents;
}

const { info } = JSON.parse(read("node_modules/pyodide/pyodide-lock.json"));
const worker = bundle(
  "workers/python.ts",
  { LOCK_FILE: { info, packages: {} } },
  { banner: { js: `${read("node_modules/pyodide/pyodide.asm.js")}` }, external: ["node:*", "ws"] },
);
const RUNTIME = {
  worker: asset("worker.js", worker),
  wasm: asset("pyodide.wasm", read("node_modules/pyodide/pyodide.asm.wasm")),
  stdlib: asset("stdlib.zip", read(work, "stdlib.zip")),
  packages: asset("packages.zip", read(work, "packages.zip")),
};
const WORKBOOK_LIBRARY = asset("workbooks.zip", read(work, "workbooks.zip"));
for (const name of fs.readdirSync(path.join(web, "static"))) site.set(name, read("static", name));
const notices = [
  "../LICENSE",
  "node_modules/preact/LICENSE",
  "node_modules/@fontsource-variable/figtree/LICENSE",
  ...fs
    .readdirSync(path.join(work, "workbooks"), { recursive: true })
    .filter((name) => name.endsWith("LICENCE.rst"))
    .sort()
    .map((name) => path.resolve(work, "workbooks", name)),
];
site.set(
  "licenses.txt",
  [site.get("licenses.txt"), ...notices.map((file) => read(file))].join("\n\n"),
);
site.set(
  "index.html",
  `${site.get("index.html")}`
    .replace("main.js", asset("main.js", bundle("main.tsx", { RUNTIME, WORKBOOK_LIBRARY })).url)
    .replace("main.css", asset("main.css", bundle("style/main.css")).url),
);
const FILES = Object.fromEntries([...site].map(([url, data]) => [url, digest(data, "base64")]));
const VERSION = digest(JSON.stringify(FILES), "hex").slice(0, 12);
site.set("offline.js", bundle("workers/offline.ts", { FILES, VERSION }));

// Only what an earlier build wrote is ever removed.
const assets = path.join(out, "assets");
fs.mkdirSync(assets, { recursive: true });
for (const name of fs.readdirSync(assets)) {
  if (/^(main|worker|pyodide|stdlib|packages|workbooks)-[0-9a-f]{12}\./.test(name)) {
    fs.rmSync(path.join(assets, name));
  }
}
for (const [url, data] of site) fs.writeFileSync(path.join(out, url), data);
console.log(`The site is in ${out}`);
