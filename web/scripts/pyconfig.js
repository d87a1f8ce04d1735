// Rewrites a pyconfig.h with Pyodide's own values, since its npm package has no headers.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const path = process.argv[2];
const pyodide = await loadPyodide();
pyodide.globals.set("native", readFileSync(path, "utf8"));
const header = pyodide.runPython(String.raw`
import re, sysconfig
names = dict.fromkeys(re.findall(r"# *(?:define|undef) +(\w+)", native))
values = {name: sysconfig.get_config_var(name) for name in names}
"".join(f"#define {name} {value}\n" for name, value in values.items() if value)
`);
writeFileSync(path, `#pragma once\n${header}`);
