// Lists the functions of a solution that has been loaded, by asking for each name that it has.
"use strict";

const NAME = /[A-Za-z_$][\w$]*/g;
const COMMENT = /\/\*[^]*?\*\/|\/\/.*/g;

/** The types are those of the comment before it, as in the judge's template. */
function declared(source, owner, name, value) {
  const text = String(value);
  const before = source.slice(0, source.lastIndexOf(text));
  const comment = (/\/\*\*((?:[^*]|\*(?!\/))*)\*\/[\s\w$=.]*$/.exec(before.slice(-2000)) || [])[1] || "";
  const typeOf = (tag) => (new RegExp(`@${tag}`).exec(comment) || [])[1] || "";
  const code = text.replace(COMMENT, "");
  const written = (/^[^(=]*\(([^)]*)\)|^\s*([\w$]+)\s*=>/.exec(code) || []).slice(1).join("");
  const names = written.split(/,(?![^[{]*[\]}])/).map((it) => (it.match(NAME) || [""])[0]).filter(Boolean);
  return {
    owner,
    name,
    parameters: names.map((it) => [it, typeOf(`param\\s*\\{([^}]*)\\}\\s*${it.replace("$", "\\$")}\\b`)]),
    optional: Math.max(names.length - value.length, 0),
    result: typeOf("returns?\\s*\\{([^}]*)\\}"),
    is_silent: code.trimEnd().endsWith("}") && !/\breturn *[^\s;}]/.test(code),
    is_private: name.startsWith("_"),
    mentions: [...new Set(code.match(NAME))],
  };
}

/** `find` evaluates a name at the source's top level. */
module.exports = (source, find) => {
  const isOwn = (value) => typeof value === "function" && source.includes(String(value));
  const found = [];
  for (const name of new Set(source.match(NAME))) {
    let value;
    try {
      value = find(name);
      if (!isOwn(value) || /^_?(Tree|List)?Node$/.test(name)) continue;
    } catch {
      continue;
    }
    if (name !== "Solution") {
      if (!String(value).startsWith("class")) found.push(declared(source, "", name, value));
      continue;
    }
    for (const holder of [value, value.prototype]) {
      for (const [method, { value: own }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
        if (method !== "constructor" && isOwn(own)) found.push(declared(source, name, method, own));
      }
    }
  }
  return found;
};
