// Files import in one direction.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The text of each file under a folder, by its path. */
function sources(folder, pattern) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true }).filter((path) => pattern.test(path));
  const read = (path) => [`${folder}/${path.replaceAll(sep, "/")}`, readFileSync(join(ROOT, folder, path), "utf8")];
  return new Map(paths.sort().map(read));
}

/** One cycle for each import that closes one. `imports` has a set of files for each file. */
function cycles(imports) {
  const [found, done] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) {
      for (const next of imports.get(file) ?? []) if (next !== file) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of imports.keys()) visit(file, []);
  return found;
}

/** The paths in Rust code, each as a list of names, with `a::{b, c}` as `a::b` and `a::c`. */
function rustPaths(code) {
  const innermost = /((?:\w+::)+)\{([^{}]*)\}/g;
  const spread = (_, prefix, list) => list.replace(/[\w:*]+( as \w+)?/g, (item) => prefix + item);
  const flat = code.replace(innermost, spread);
  if (flat !== code) return rustPaths(flat);
  return (flat.match(/\w+(::(\w+|\*))+/g) ?? []).map((path) => path.split("::"));
}

/** Declaring a module or passing its items on is no import: an item counts as from the file that defines it. */
function rustImports(files) {
  const UNIT_TESTS = /^#\[cfg\((all\()?test\b.*\nmod \w+ \{[\s\S]*/m;
  const COMMENT_OR_TEXT = /\/\/.*|'\\?"'|"(\\[\s\S]|[^"\\])*"/g;
  const REEXPORT = /^pub(\(\w+\))? use [^;]+;/gm;
  const modules = new Map();
  for (const [file, text] of files) {
    const code = text.replace(UNIT_TESTS, "").replace(COMMENT_OR_TEXT, "");
    const name = file.replace(/(\/mod|\/lib)?\.rs$/, "");
    const reexports = rustPaths(code.match(REEXPORT)?.join("") ?? "");
    modules.set(name, { file, reexports, body: code.replace(REEXPORT, "") });
  }
  const step = (module, name) => {
    if (name === "crate") return "src";
    if (name === "super") return posix.dirname(module);
    if (name === "self") return module;
    return modules.has(`${module}/${name}`) ? `${module}/${name}` : undefined;
  };
  const definingFile = (module, [name, ...rest]) => {
    const next = step(module, name);
    if (next) return definingFile(next, rest);
    const { file, reexports } = modules.get(module);
    const origin = reexports.find((path) => path.at(-1) === name && step(module, path[0]));
    return origin ? definingFile(module, origin) : file;
  };
  const imports = new Map();
  for (const [module, { file, reexports, body }] of modules) {
    const words = new Set(body.match(/\w+/g));
    const paths = [...rustPaths(body), ...reexports.filter((path) => words.has(path.at(-1)))];
    imports.set(file, new Set(paths.map((path) => definingFile(module, path))));
  }
  return imports;
}

function typeScriptImports(files) {
  const imports = new Map();
  for (const [file, text] of files) {
    const targets = [...text.matchAll(/\b(?:from|import)[ (]"(\.[^"]*)"/g)].map(([, path]) => {
      const stem = posix.join(posix.dirname(file), path).replace(/\.[jt]sx?$/, "");
      return [".ts", ".tsx", "/index.ts", "/index.tsx"].map((end) => stem + end).find((name) => files.has(name));
    });
    imports.set(file, new Set(targets.filter(Boolean)));
  }
  return imports;
}

test("no Rust files import each other in a cycle", () => {
  assert.deepEqual(cycles(rustImports(sources("src", /\.rs$/))), []);
});

test("no TypeScript files import each other in a cycle", () => {
  assert.deepEqual(cycles(typeScriptImports(sources("www", /\.tsx?$/))), []);
});

test("a child that takes an item from the parent that calls it is a cycle, and one that it passes on is not", () => {
  const withChild = (child) =>
    new Map([
      ["src/lib.rs", "mod a;\nmod b;\npub use b::Passed;\npub struct Own;\nfn f() { a::g() }"],
      ["src/a.rs", child],
      ["src/b.rs", "pub struct Passed;"],
    ]);
  assert.deepEqual(cycles(rustImports(withChild("use super::{Own, Passed};"))), ["src/lib.rs → src/a.rs → src/lib.rs"]);
  assert.deepEqual(cycles(rustImports(withChild("use super::Passed;"))), []);
});
