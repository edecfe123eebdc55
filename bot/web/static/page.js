/** What every page needs: elements, calls to the server, and the server's time. */

const PATIENCE = 20_000;
const pass = location.hash.slice(1);
let skew = 0;

addEventListener("hashchange", () => location.reload());

/** The server said no, in words for the player. Any other error is a lost connection. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.passing = status >= 500 || status === 429 || status === 408;
  }
}

/** @param {string} name @param {object} body @returns {Promise<any>} */
export async function call(name, body = {}, { keepalive = false } = {}) {
  const impatience = new AbortController();
  setTimeout(() => impatience.abort(), PATIENCE);
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${pass}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: impatience.signal,
    keepalive,
  });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(response.status, reply.error);
  skew = reply.now - Date.now();
  return reply;
}

export const now = () => Date.now() + skew;

/** Whether it is worth asking again. @param {unknown} error */
export const isPassing = (error) => !(error instanceof Refusal) || error.passing;

/** @param {unknown} error */
export const explain = (error) =>
  error instanceof Refusal ? error.message : "The server cannot be reached.";

/**
 * Fills the page, or else says why not. A failure that may pass is tried again.
 * @template T @param {string} name @param {(reply: T) => void} fill
 */
export async function load(name, fill) {
  let reply;
  try {
    reply = await call(name);
  } catch (error) {
    const passing = isPassing(error);
    byId("waiting").textContent = explain(error) + (passing ? " Trying again…" : "");
    if (passing) setTimeout(() => load(name, fill), 2000);
    else if (error instanceof Refusal && history.length > 1) {
      byId("waiting").append(
        html("br"),
        html("button", { onclick: () => history.back() }, "‹ Back"),
      );
    }
    return;
  }
  byId("waiting").hidden = true;
  byId("page").hidden = false;
  fill(reply);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} title */
export function entitle(title) {
  byId("title").textContent = title;
  document.title = `${title} · Gridmaster`;
}

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]> & Record<`aria-${string}`, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function html(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.startsWith("aria-")) element.setAttribute(name, `${value}`);
    else Object.assign(element, { [name]: value });
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** `4:45` or `1:02:03`. @param {number} ms */
export function clockText(ms) {
  const all = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  const two = (/** @type {number} */ n) => `${n}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(all % 60)}`;
}

/** Nothing, if storage is full or forbidden, as in some private windows. @template T @param {() => T} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {Record<string, string>} links Addresses, by their names. */
export const linksTo = (links) =>
  Object.entries(links).map(([name, href]) => html("a", { href }, name));

/** In this tab alone. A link to standings may be passed on, so it must not lead to a board. */
export const rememberTheWayBack = () =>
  withStorage(() => sessionStorage.setItem("back", location.href));

/** @param {Record<string, string>} links For a tab that has been nowhere else. */
export function offerTheWayBack(links) {
  const back = withStorage(() => sessionStorage.getItem("back"));
  byId("back").replaceChildren(...linksTo(back ? { "‹ Back": back } : links));
}

/** @param {import("./types.js").Consent} consent */
export function consentBox({ words, given }) {
  const box = html("input", { type: "checkbox", checked: given });
  const failure = html("small", { role: "alert" });
  box.onchange = async () => {
    try {
      await call("consent", { given: box.checked });
      failure.textContent = "";
    } catch (error) {
      box.checked = !box.checked;
      failure.textContent = ` ${explain(error)}`;
    }
  };
  return html("label", { className: "consent" }, box, html("span", {}, words, failure));
}
