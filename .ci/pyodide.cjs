// Runs the light tests on the pure-Python backend in Pyodide: node pyodide.cjs SOURCE TEST_TOOLS
const { loadPyodide } = require("pyodide");

loadPyodide().then((pyodide) => {
  for (const [place, root] of [["/source", process.argv[2]], ["/tools", process.argv[3]]]) {
    pyodide.FS.mkdir(place);
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, place);
  }
  process.exitCode = pyodide.runPython(`
import os, sys, warnings
sys.path += ["/source/src", "/tools"]
os.chdir("/source")
with warnings.catch_warnings(action="error"):  # the fallback is silent in a browser
    import pushluck
assert pushluck.backend() == "python"
os.environ.update(PUSHLUCK_BACKEND="python", PUSHLUCK_TEST_EXAMPLES="20")
import pytest
int(pytest.main(["-q", "-p", "no:cacheprovider", "--capture=sys", "-m", "not heavy and not spawns"]))
`);
});
