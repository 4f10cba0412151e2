// Turns the web client's source into a page and a few files under assets/, named by their content.
//
// Left alone, esbuild makes a file for each import() and for each set of them that shares a module:
// dozens, which HTTP/1.1 fetches six to a round trip. So lazy modules are gathered into parts, and
// a module's stylesheets travel inside it.
import { posix } from "node:path";
import { build } from "esbuild";

/** @typedef {import("./client-files.js").File} File */
/** @typedef {Map<string, string>} Texts By path. */

const MAIN = "src/main.js";
/** A classic script, for browsers that cannot parse the rest. */
const TOO_OLD = "src/too-old.js";
/** The oldest that TOO_OLD lets through. */
const BROWSERS = ["chrome103", "firefox101", "safari16.4"];
/** Stands for the sheets that index.html links. */
const PAGE_SHEET = "page.css";
/** These and MAIN are the shell: the one file that the page names, and that every part may count on. */
const SHARED = /^src\/(ui\/.*|net\/.*|screens\/[^/]*|games\/registry)\.js$/;
/** The part that a lazily imported module is in, by the first match. @type {[RegExp, string][]} */
const PARTS = [
  [/^src\/games\/\w+\/toy\.js$/, "portal"],
  [/^src\/games\/\w+\/account\.js$/, "account"],
  [/^src\/games\/(\w+)\/(index\.js|modes\/.*)$/, "$1"],
  [/^src\/games\/(\w+)\/.*/, "$1-later"],
  [/^src\/screens\/home\/portal\.js$/, "portal"],
  [/^src\/screens\/([\w-]+).*/, "$1"],
  [/^src\/account\/standing\.js$/, "standing"],
  [/^src\/account\/.*/, "account"],
  [/^(?:.*\/)?(\w+).*/, "$1"],
];

// JSDoc comes first in each, to be passed over: it has import() too.
const LAZY_IMPORT = /\/\*\*[\s\S]*?\*\/|\bimport\(\s*(["`]\..*?["`]),?\s*\)/g;
const SHEET_URL = /\/\*\*[\s\S]*?\*\/|\bnew URL\(\s*("[^"]+\.css"),\s*import\.meta\.url,?\s*\)/g;
const SHEET_LINK = / *<link rel="stylesheet" href="(.+?)">\n/g;

/** @param {string} importer @param {string} path */
const resolve = (importer, path) => posix.join(posix.dirname(importer), path);

/** @param {string} path */
function partOf(path) {
  const [pattern, name] = PARTS.find(([pattern]) => pattern.test(path)) ?? [];
  return pattern && name ? path.replace(pattern, name) : path;
}

/**
 * Runs esbuild on `texts`, with nothing read from the disk or written to it.
 * @param {Texts} texts
 * @param {import("esbuild").BuildOptions} options
 * @param {Record<string, import("esbuild").Loader>} loaders By extension.
 */
async function compile(texts, options, loaders) {
  /** @param {import("esbuild").PluginBuild} plugin */
  const setup = ({ onResolve, onLoad }) => {
    onResolve({ filter: /./ }, ({ importer, path }) => {
      if (path.startsWith("data:")) return { external: true };
      const whole = path.startsWith("/") ? path.slice(1) : resolve(importer, path);
      return texts.has(whole) ? { path: whole, namespace: "client" } : undefined;
    });
    onLoad({ filter: /./ }, ({ path }) => ({
      contents: texts.get(path),
      loader: loaders[posix.extname(path)],
    }));
  };
  const { outputFiles, metafile } = await build({
    bundle: true,
    minify: true,
    charset: "utf8",
    outdir: "assets",
    plugins: [{ name: "client", setup }],
    ...options,
    write: false,
    metafile: true,
  });
  return Object.entries(metafile.outputs).map(([path, { entryPoint, imports }]) => ({
    path,
    source: entryPoint?.replace("client:", ""),
    needs: imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path),
    text: outputFiles.find((file) => file.path.endsWith(`/${path}`))?.text ?? "",
  }));
}

/** Every sheet, minified and with its pictures inside. @param {Texts} texts */
function compileSheets(texts) {
  const entryPoints = [...texts.keys()].filter((path) => path.endsWith(".css"));
  const options = { entryPoints, entryNames: "[name]-[hash]" };
  return compile(texts, options, { ".css": "css", ".svg": "dataurl" });
}

/**
 * Puts the text of a sheet in place of its URL. `loadStyles` takes either.
 * @param {string} path
 * @param {string} text
 */
function inlineSheets(path, text) {
  let imports = "";
  const inlined = text.replace(SHEET_URL, (comment, sheet, at) => {
    if (!sheet) return comment;
    imports += `import sheet$${at} from ${sheet};`;
    return `sheet$${at}`;
  });
  if (inlined.replace(/\/\*\*[\s\S]*?\*\//g, "").includes("import.meta"))
    throw new Error(
      `${path}: the bundle has import.meta only in new URL("….css", import.meta.url)`,
    );
  return imports + inlined;
}

/**
 * Makes each import() ask for a part, and notes the module among that part's `members`.
 * @param {string} path
 * @param {string} text
 * @param {string[]} paths Of every file.
 * @param {string[]} members
 */
function importParts(path, text, paths, members) {
  /** @param {string} member */
  const importer = (member) => {
    if (!members.includes(member)) members.push(member);
    return `import("/parts/${partOf(member)}.js").then((part) => part.m${members.indexOf(member)})`;
  };
  return text.replace(LAZY_IMPORT, (comment, specifier) => {
    if (!specifier) return comment;
    const [, start, variable, end] = specifier.match(/^.(.*?)(?:\$\{(.+)\}(.*))?.$/);
    const prefix = resolve(path, start);
    if (!variable) return importer(prefix);
    const choices = paths
      .filter((other) => other.startsWith(prefix) && other.endsWith(end))
      .map((other) => [other.slice(prefix.length, other.length - end.length), other])
      .filter(([name]) => !name.includes("/"))
      .map(([name, other]) => `"${name}": () => ${importer(other)}`);
    return `(async (name) => ({${choices}})[name]())(${variable})`;
  });
}

/** The modules as esbuild is to see them, and one more for each part. @param {Texts} texts */
function arrangeModules(texts) {
  const paths = [...texts.keys()];
  /** @type {string[]} */
  const members = [];
  const modules = new Map(texts);
  for (const [path, text] of texts) {
    if (/^src\/.*\.js$/.test(path))
      modules.set(path, importParts(path, inlineSheets(path, text), paths, members));
  }
  const shared = paths.filter((path) => SHARED.test(path)).map((path) => `import "/${path}";`);
  const styles = `import page$ from "/${PAGE_SHEET}";
    import { loadStyles as load$ } from "/src/ui/styles.js"; load$(page$);`;
  modules.set(MAIN, styles + modules.get(MAIN) + shared.join(""));
  members.forEach((member, index) => {
    const part = `parts/${partOf(member)}.js`;
    const before = modules.get(part) ?? `import "/${MAIN}";`;
    modules.set(part, `${before}export * as m${index} from "/${member}";`);
  });
  return modules;
}

/** @param {Texts} texts With the sheets compiled. */
async function compileScripts(texts) {
  const scripts = await compile(
    arrangeModules(texts),
    {
      entryPoints: [MAIN],
      splitting: true,
      format: "esm",
      target: BROWSERS,
      entryNames: "[name]-[hash]",
      chunkNames: "[name]-[hash]",
    },
    { ".js": "js", ".css": "text" },
  );
  const [main] = scripts.filter(({ source }) => source === MAIN);
  // As every part imports MAIN, its code is in a shared file, and its own only points there.
  const [shell] = main.needs;
  // A browser would learn what a part needs only from the part, a round trip later.
  /** @param {string} path */
  const call = (path) => `import("./${posix.basename(path)}")`;
  for (const { path, needs } of scripts) {
    const calls = [path, ...needs.filter((need) => need !== shell)].map(call);
    if (calls.length === 1) continue;
    const together = `Promise.all([${calls}]).then(([part])=>part)`;
    for (const script of scripts)
      script.text = script.text.replaceAll(`${call(path)}.then`, `${together}.then`);
  }
  return { shell, scripts: scripts.filter((script) => script !== main) };
}

/**
 * @param {File[]} sources
 * @returns {Promise<File[]>} index.html, and all that it loads.
 */
export async function bundle(sources) {
  const texts = new Map(sources.map(({ path, bytes }) => [path, bytes.toString()]));
  const page = texts.get("index.html") ?? "";
  const linked = [...page.matchAll(SHEET_LINK)].map(([, path]) => `@import "./${path}";`);
  texts.set(PAGE_SHEET, linked.join(""));

  const sheets = await compileSheets(texts);
  for (const { source, text } of sheets) if (source) texts.set(source, text);
  const [sheet] = sheets.filter(({ source }) => source === PAGE_SHEET);
  const { shell, scripts } = await compileScripts(texts);
  const [tooOld] = await compile(
    texts,
    {
      entryPoints: [TOO_OLD],
      entryNames: "[name]-[hash]",
      bundle: false,
      target: "es5",
      // esbuild cannot turn these into `var`, and even Internet Explorer 11 has them.
      supported: { "const-and-let": true },
    },
    { ".js": "js" },
  );

  // A second file would wait for a second connection's handshake, and hold the first one up.
  const text = page
    .replace(SHEET_LINK, "")
    .replace(MAIN, shell)
    .replace(TOO_OLD, tooOld.path)
    .replace(
      "</head>",
      `  <noscript><link rel="stylesheet" href="${sheet.path}"></noscript>\n  $&`,
    );
  const files = [{ path: "index.html", text }, sheet, tooOld, ...scripts];
  return files.map(({ path, text }) => ({ path, bytes: Buffer.from(text) }));
}
