// What every part of the page uses: its elements, its words and the server.
// Users' text reaches the page only through textContent.

/** @type {Record<string, string>} */
let words = {};

/** @param {string} id */
export function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function input(id) {
    return /** @type {HTMLInputElement} */ (element(id));
}

/** @param {string} id */
export function dialog(id) {
    return /** @type {HTMLDialogElement} */ (element(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/**
 * @param {string} name
 * @param {(string | number)[]} values
 */
export function word(name, ...values) {
    return words[name].replace(/\{(\d)\}/g, (_, place) => String(values[place - 1]));
}

export function language() {
    return document.documentElement.lang;
}

/**
 * @param {string} code
 * @param {Record<string, string>} table
 */
export function setLanguage(code, table) {
    words = table;
    document.documentElement.lang = code;
    for (const each of document.querySelectorAll("[data-word]")) {
        each.textContent = word(each.getAttribute("data-word") || "");
    }
    for (const each of document.querySelectorAll("[data-label]")) {
        each.setAttribute("aria-label", word(each.getAttribute("data-label") || ""));
    }
    for (const each of element("controls").querySelectorAll("button")) {
        each.title = each.getAttribute("aria-label") || "";
    }
    input("search").placeholder = word("search");
}

export const CONFLICT = 409;
export const GONE = 410;

/** @typedef {Record<string, string | number>} Query */

/**
 * A request with a body is a POST. Gives null, and says so, if the studio has stopped.
 * @param {string} route
 * @param {Query} query
 * @param {string} [body]
 */
export async function request(route, query, body) {
    const search = new URLSearchParams(Object.keys(query).map((key) => [key, String(query[key])]));
    const options = body === undefined ? {} : {method: "POST", body};
    const response = await fetch(`${route}?${search}`, options).catch(() => null);
    element("stopped").hidden = response !== null;
    return response;
}

/**
 * The server's JSON with its `status`. A refusal has an `error`.
 * @param {string} route
 * @param {Query} [query]
 * @param {string} [body]
 * @returns {Promise<any>}
 */
export async function call(route, query = {}, body) {
    const response = await request(route, query, body);
    const answer = response && await response.json().catch(() => null);
    return response && answer ? {...answer, status: response.status}
        : {status: 0, error: words.stopped};
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Gives null if it is declined, and otherwise the name as it was typed.
 * @param {string} text
 * @param {string} yes the button that agrees; "" if there is nothing to agree to
 * @param {string} [name] offered for editing
 * @returns {Promise<string | null>}
 */
export function ask(text, yes, name) {
    const box = dialog("question");
    const field = input("question-name");
    if (box.open) {
        return Promise.resolve(null);
    }
    element("question-text").textContent = text;
    Object.assign(element("yes"), {textContent: yes, hidden: !yes});
    element("no").textContent = word(yes ? "cancel" : "close");
    Object.assign(field, {value: name || "", hidden: !name, required: Boolean(name)});
    box.returnValue = "";
    box.showModal();
    // A hasty Enter should destroy nothing.
    (name ? field : element("no")).focus();
    field.setSelectionRange(0, field.value.replace(/\.ya?ml$/i, "").length);
    return new Promise((resolve) => {
        box.onclose = () => resolve(box.returnValue === "yes" ? field.value.trim() : null);
    });
}
