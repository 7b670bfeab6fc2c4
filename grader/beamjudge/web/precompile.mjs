// Runs browser/precompile.py under Pyodide: source.zip to compiled.zip, in the working folder.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [script, pyodideFolder, home] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// A fixed hash seed gives the same bytes on every build. Columns are of no use without the source.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("source.zip", readFileSync("source.zip"));
pyodide.runPython(readFileSync(script, "utf8"));
pyodide.globals.get("precompile")("source.zip", "compiled.zip", home);
writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
