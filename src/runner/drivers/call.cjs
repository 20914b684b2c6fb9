// Calls a solution for each case of the input. Arguments: its file, and how it is called (JSON, `null` for a program).
// With `"list"` in place of that, it prints the file's functions as JSON.
"use strict";

const fs = require("fs");
const path = require("path");
const util = require("util");
const vm = require("vm");
const { nodes, decode, encode } = require("./values.cjs");

const [file, call] = [path.resolve(process.argv[2]), JSON.parse(process.argv[3])];
const name = call && (call.name || "gridcheckNothing");
const source = fs.readFileSync(file, "utf8");
const results = Number(process.env.GRIDCHECK_RESULT);
const queues = name ? require("./queues.cjs")(source) : {};
Object.assign(globalThis, queues, name ? nodes : {});

// The finder goes first, so that it is handed over even if test code at top level exits.
const finder = call === "list" ? "gridcheckFound((gridcheckName) => eval(gridcheckName));"
  : `gridcheckFound(() => typeof ${name} === "function" ? ${name} : typeof Solution === "function"
  ? (...all) => (Solution.${name} ? Solution : new Solution()).${name}(...all) : module.exports.${name}, () => ({ ListNode, TreeNode }));`;
const strictness = /^(\s|\/\/.*|\/\*[^]*?\*\/)*["']use strict["']/.test(source) ? '"use strict";' : "";
const body = vm.compileFunction(
  name ? `${strictness}${finder.replace("\n", "")}\n${source}` : source,
  ["exports", "require", "module", "__filename", "__dirname", "gridcheckFound"],
  { filename: file, lineOffset: name ? -1 : 0 },
);

const LOAD_FAILED = "[it failed while loading, before its function was called]";
const TEST_GLOBALS = ["describe", "it", "test", "expect"];
const EXIT = Symbol("exit");
let isLoading = false;
let findNodes;

/** Stands in for a missing module: idle while the file loads, and missed only if the function uses it. */
function standIn(missing) {
  const use = () => {
    if (!isLoading) throw missing;
    return idle;
  };
  const idle = new Proxy(function () {}, { get: use, apply: use, construct: use });
  return idle;
}

function requireForFunction(id) {
  if (id.startsWith("@datastructures-js/")) return queues;
  try {
    return require(id);
  } catch (missing) {
    return standIn(missing);
  }
}

if (name) {
  for (const tool of TEST_GLOBALS) globalThis[tool] = standIn(new ReferenceError(`${tool} is not defined`));
}

/** Runs the top level of a function's file. Its test code may end with an exit. */
function loadFile(enter) {
  const exit = process.exit;
  process.exit = () => {
    throw EXIT;
  };
  isLoading = true;
  try {
    enter();
  } catch (thrown) {
    if (thrown === EXIT) return;
    fs.writeSync(2, `${LOAD_FAILED}\n`);
    throw thrown;
  } finally {
    isLoading = false;
    process.exit = exit;
  }
}

/** Runs the source from its top, and then calls the function if there is one. */
function run() {
  const own = { exports: {} };
  const load = name ? requireForFunction : (id) => require(id);
  load.main = name ? undefined : own;
  const enter = (found) => body.call(own.exports, own.exports, load, own, file, path.dirname(file), found);
  if (!name) {
    enter();
    return;
  }
  const lines = call === "list" ? [] : fs.readFileSync(0, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  let find;
  loadFile(() => enter((...given) => ([find, findNodes] = given)));
  if (call === "list") {
    fs.writeFileSync("functions.json", JSON.stringify(require("./functions.cjs")(source, find)));
    process.exit(0);
  }
  const entry = find();
  if (typeof entry !== "function") throw new ReferenceError(`${name} is not defined\n${LOAD_FAILED}`);
  for (let at = 0; at < lines.length; at += call.lines) {
    fs.writeSync(results, `${(call.is_class ? drive : answer)(entry, lines.slice(at, at + call.lines))}\n`);
  }
}

function decoded(method, given) {
  return given.map((value, at) => decode(value, call.kinds[method][at], findNodes()));
}

function answer(entry, given) {
  const values = decoded(name, given);
  const result = entry(...values);
  return encode(call.result_argument === null ? result : values[call.result_argument]);
}

function drive(Class, [names, given]) {
  const owner = new Class(...decoded(name, given[0]));
  const result = (method, at) => {
    if (at === 0) return "null";
    if (typeof owner[method] !== "function") throw new TypeError(`[it cannot be called] it has no method \`${method}\``);
    const value = owner[method](...decoded(method, given[at]));
    return value === undefined || call.void.includes(method) ? "null" : encode(value);
  };
  return `[${names.map(result)}]`;
}

/** What Node would print for an uncaught error, without the drivers' frames. */
function describe(thrown) {
  const isOurs = (line) => /^\s+at /.test(line) && (line.includes(__dirname) || line.includes("node:"));
  return `${util.inspect(thrown).split("\n").filter((line) => !isOurs(line)).join("\n")}\n`;
}

module.exports = { run, describe, file };

if (require.main === module) {
  try {
    run();
  } catch (thrown) {
    fs.writeSync(2, describe(thrown));
    process.exit(1);
  }
}
