// The text: its colours, completion from the table of keys, and the messages about it.
import {element, make, word} from "./page.js";
import {contextAfter} from "./outline.js";

/** @typedef {{name: string, about: string, example: ?string, words: string[], keys: Form[]}} Form */
/** @typedef {{text: string, warning: boolean, line: number, column: number}} Message */

// The YAML mode knows neither keys in braces nor numbers with units.
const OVERLAY = {
    /** @param {CodeMirror.Stream} stream */
    token(stream) {
        if (stream.match(/^(#.*|"[^"]*"?)/)) {
            return null;
        }
        if (stream.match(/^[a-z_]+(?=:(\s|$))/)) {
            return "key";
        }
        if (stream.match(/^-?\d[\d.]*(e-?\d+)?/)) {
            return "amount";
        }
        if (stream.match(/^\?/)) {
            return "unknown";
        }
        stream.match(/^([^\s\d,[\]{}][^\s,[\]{}]*|[^])/);
        return null;
    },
};

export const editor = CodeMirror(element("editor"), {
    mode: "yaml",
    theme: "carom",
    lineNumbers: true,
    lineWrapping: true,
    indentUnit: 2,
    extraKeys: {
        "Ctrl-Space": () => complete(),
        "Ctrl-/": "toggleComment",
        "Tab": () => editor.somethingSelected() ? editor.execCommand("indentMore")
            : editor.replaceSelection("  "),
        "Shift-Tab": "indentLess",
        "Esc": () => element("tip").focus(),
    },
});
editor.addOverlay(OVERLAY);
element("tip").tabIndex = -1;

/** @type {Form | undefined} */
let scenarioForm;

/** @param {Form} form */
export function setForm(form) {
    scenarioForm = form;
}

/**
 * @param {string} name
 * @param {string} text what choosing it types
 * @param {string} about
 */
function choice(name, text, about) {
    /** @param {HTMLElement} row */
    const render = (row) => row.append(make("b", {}, name), make("span", {}, about));
    return {text, render};
}

function listChoices() {
    const to = editor.getCursor();
    const line = editor.getLine(to.line);
    const typed = (/[\w-]*$/.exec(line.slice(0, to.ch)) || [""])[0].toLowerCase();
    const from = {line: to.line, ch: to.ch - typed.length};
    const context = contextAfter(editor.getRange({line: 0, ch: 0}, from));
    const form = context && context.keys.reduce(
        (outer, key) => outer && outer.keys.find((each) => each.name === key), scenarioForm);
    if (!context || !form) {
        return null;
    }
    const colon = /^\w*:/.test(line.slice(to.ch)) ? "" : ": ";
    const keys = (context.takesKey ? form.keys : [])
        .filter((key) => key.name.startsWith(typed) && key.name !== "$schema")
        .map((key) => choice(key.name, key.name + colon, key.about));
    const words = (context.takesWord ? form.words : [])
        .filter((name) => name.startsWith(typed) && name !== typed)
        .map((name) => choice(name, name, ""));
    const example = !typed && !context.takesKey && form.example && !form.words.includes(form.example)
        ? [choice("", form.example, word("example", form.example))] : [];
    return {list: [...keys, ...words, ...example], from, to};
}

function complete() {
    editor.showHint({hint: listChoices, completeSingle: false});
}

editor.on("inputRead", (_, change) => {
    if (/^[a-z]$/i.test(change.text.join("\n")) && !editor.state.completionActive) {
        complete();
    }
});

/**
 * The program counts from 1 and in characters, and the editor from 0 and in UTF-16 units.
 * @param {{line: number, column: number}} place
 */
export function positionOf(place) {
    const line = Math.min(place.line, editor.lineCount()) - 1;
    return {line, ch: [...editor.getLine(line)].slice(0, place.column - 1).join("").length};
}

/** @type {(() => void)[]} */
let erasers = [];

/** @param {Message} message */
function mark(message) {
    const {line, ch} = positionOf(message);
    const text = editor.getLine(line);
    const length = (/^.[^,:#\]}]*/.exec(text.slice(ch)) || [""])[0].trimEnd().length;
    const marker = editor.markText({line, ch: length ? ch : 0}, {line, ch: ch + length}, {
        className: message.warning ? "mark-warning" : "mark-error",
        attributes: {title: message.text},
    });
    erasers.push(() => marker.clear());
    if (!message.warning) {
        const handle = editor.addLineClass(line, "background", "line-error");
        erasers.push(() => editor.removeLineClass(handle, "background", "line-error"));
    }
}

/** @param {Message} message */
function listed(message) {
    const onclick = () => {
        if (message.line > 0) {
            editor.setCursor(positionOf(message));
        }
        editor.focus();
    };
    const place = message.line > 0 ? make("b", {}, word("line", message.line)) : "";
    const className = message.warning ? "warning" : "error";
    return make("li", {}, make("button", {className, onclick}, place, message.text));
}

/** @param {Message[]} messages */
export function showMessages(messages) {
    editor.operation(() => {
        erasers.forEach((erase) => erase());
        erasers = [];
        messages.filter((message) => message.line > 0).forEach(mark);
    });
    const ordered = [...messages].sort(
        (a, b) => Number(a.warning) - Number(b.warning) || a.line - b.line);
    element("messages").replaceChildren(...ordered.map(listed));
}

// Messages take their room from the editor, and must not cover the line being typed.
new ResizeObserver(() => {
    editor.refresh();
    if (editor.hasFocus()) {
        editor.scrollIntoView(null);
    }
}).observe(element("editor"));

// A wrapped line goes on further in than it began, so that it cannot pass for a new key.
editor.on("renderLine", (_, line, row) => {
    const indent = line.text.search(/\S|$/) + 4;
    row.style.textIndent = `-${indent}ch`;
    row.style.paddingLeft = `calc(${indent}ch + 4px)`;
});
