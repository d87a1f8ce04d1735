// Runs pytest in Pyodide, on the package in build/web/lib: node pytest.js ROOT [ARGUMENT...]
import { loadPyodide } from "pyodide";

const [root, ...args] = process.argv.slice(2);
// Rewriting assertions is slow here, and their messages seldom matter: --assert=rewrite asks for them.
const env = { PUSHLUCK_BACKEND: "wasm", PUSHLUCK_TEST_EXAMPLES: "20" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/source", root);
pyodide.globals.set("arguments", pyodide.toPy(args));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/source")
sys.path += ["/source/build/web/lib", "/source/build/web/testers"]
import pytest
light = ["-m", "not heavy and not spawns"]
int(pytest.main(["-q", "--assert=plain", "-p", "no:cacheprovider", "--capture=sys", *light, *arguments]))
`);
