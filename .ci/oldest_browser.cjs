/**
 * Fails if the pages name anything that a browser of `oldest.json` lacks, by MDN's tables.
 * It goes by names and not by types, so it errs towards refusing: rename a property that clashes.
 */

const { readdirSync, readFileSync } = require("node:fs");
const { api, css, javascript } = require("@mdn/browser-compat-data");

const FOLDER = "bot/web/static";
const oldest = require(`../${FOLDER}/oldest.json`);
/** Where a browser lacks one of these, the page works without it. */
const OPTIONAL = ["overscroll-behavior", "keepalive"];
const USED =
  /^(Element|HTML\w*Element|SVG\w*Element|Document|Window|Node|Navigator|AbortController|\w*Event)$/;

const has = (feature) =>
  Object.entries(oldest).every(([browser, version]) =>
    [feature.__compat.support[browser]].flat().some((way) => {
      const since = Number.parseFloat(`${way.version_added}`.replace("≤", ""));
      return since <= Number(version) && !(way.prefix || way.alternative_name || way.flags);
    }),
  );

/** A table's features, and all that are nested in them, by name. */
function* features(table) {
  for (const [name, feature] of Object.entries(table)) {
    if (name === "__compat") continue;
    if (feature.__compat) yield [name, feature];
    yield* features(feature);
  }
}

/** Each name that is looked up, with the features that it could mean. */
function* inScript(text) {
  const globals = { ...api, ...javascript.builtins };
  const used = Object.entries(api).filter(([name]) => USED.test(name));
  const owners = [...used.map(([, each]) => each), ...Object.values(javascript.builtins)];
  for (const [, name] of text.matchAll(/(?<![.#\w])([A-Z]\w+|structuredClone)[.(]/g)) {
    yield [name, [globals[name]]];
  }
  for (const [whole, owner, name] of text.matchAll(/(\w*)(?<!\.)\.(\w+)\b(?!\?\.\()/g)) {
    const own = /^[A-Z]/.test(owner) && globals[owner];
    yield [whole, own ? [own[`${name}_static`], own[name]] : owners.map((each) => each[name])];
  }
  if (/\(\?<[=!]/.test(text)) yield ["(?<", [javascript.regular_expressions.lookbehind_assertion]];
  if (/static \{/.test(text)) yield ["static {", [javascript.classes.static.initialization_blocks]];
}

function* inStyle(text) {
  const types = [...features(css.types)];
  const bare = text.replace(/-webkit-([\w-]+:.*;)\s*\1/g, "");
  for (const [, name] of bare.matchAll(/^ +([a-z][\w-]*):\s/gm))
    yield [name, [css.properties[name]]];
  for (const [, name] of text.matchAll(/\S:([a-z-]+)/g)) yield [name, [css.selectors[name]]];
  for (const [, name] of text.matchAll(/@([a-z-]+)/g)) yield [name, [css["at-rules"][name]]];
  for (const [, name] of text.matchAll(/ ([a-z-]+)\(/g)) {
    yield [name, types.filter(([each]) => each === name).map(([, feature]) => feature)];
  }
}

const source = (file) => readFileSync(`${FOLDER}/${file}`, "utf8").replace(/\/\*.*?\*\//gs, "");
const scripts = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".js"))
  .map(source)
  .join("");
const declared = [...scripts.matchAll(/class (\w+)|^ +(\w+)(?:\(.*\) \{| = )/gm)];
const own = (name) => declared.some((found) => found.includes(name.split(".").at(-1)));

for (const file of readdirSync(FOLDER)) {
  const read = { js: inScript, css: inStyle }[file.split(".").at(-1)];
  for (const [name, meanings] of read?.(source(file)) ?? []) {
    const known = meanings.filter((feature) => feature?.__compat);
    if (known.length && !known.some(has) && !OPTIONAL.includes(name) && !own(name)) {
      console.error(`${FOLDER}/${file}: ${name} is missing from a browser of oldest.json`);
      process.exitCode = 1;
    }
  }
}
