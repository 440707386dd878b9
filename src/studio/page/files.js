// The open file: saving it, following it on disk, and keeping unsaved text through a reload.
import {editor} from "./editor.js";
import {CONFLICT, ask, call, element, sleep, word} from "./page.js";
import {forgetPlan} from "./player.js";

const WATCH_INTERVAL = 700;

/**
 * `version` is the server's for the file as it was read or saved, and "" for a lesson that has
 * never been saved. `base` is the text as it was then.
 * @type {{name: string, version: string, base: string}}
 */
let file = {name: "lesson.yaml", version: "", base: ""};
let storageKey = "";
let isKept = true;
let isSaving = false;

export function fileName() {
    return file.name;
}

function isEdited() {
    return editor.getValue() !== file.base;
}

export function showFile() {
    const isSaved = Boolean(file.version) && !isEdited();
    element("name").textContent = file.name;
    element("state").textContent = word(isSaved ? "saved" : "unsaved");
    element("state").className = isSaved ? "" : "unsaved";
    document.title = `${isEdited() ? "• " : ""}${file.name} · carom studio`;
}

/** The tab's own copy serves a reload. The shared one serves a tab that was closed. */
export function keepTyping() {
    showFile();
    try {
        const kept = JSON.stringify({file, text: editor.getValue()});
        sessionStorage.setItem(storageKey, kept);
        if (isEdited()) {
            localStorage.setItem(storageKey, kept);
        } else {
            localStorage.removeItem(storageKey);
        }
        isKept = true;
    } catch (_) {
        isKept = false;
    }
}

/** @param {typeof file} next */
function adopt(next) {
    file = next;
    element("conflict").hidden = true;
    keepTyping();
}

/**
 * @param {typeof file} next
 * @param {string} text
 */
function begin(next, text = next.base) {
    forgetPlan();
    file = next;
    editor.setValue(text);
    editor.clearHistory();
    adopt(next);
}

async function mayLeave() {
    return !isEdited() || await ask(word("ask_discard", file.name), word("discard")) !== null;
}

/** @param {string} name */
export async function openFile(name) {
    if (!await mayLeave()) {
        return false;
    }
    const disk = await call("file", {name});
    if (disk.error) {
        await ask(disk.error, "");
        return false;
    }
    begin({name, version: disk.version, base: disk.text});
    return true;
}

/**
 * Under a name that no file has, so that its outputs replace no other lesson's.
 * @param {string} stem
 * @param {string} text
 * @param {string[]} taken
 */
export async function openLesson(stem, text, taken) {
    if (!await mayLeave()) {
        return false;
    }
    let name = `${stem}.yaml`;
    for (let number = 2; taken.includes(name); number++) {
        name = `${stem}-${number}.yaml`;
    }
    begin({name, version: "", base: text});
    return true;
}

/**
 * @param {string} name
 * @param {string} version
 * @returns {Promise<void>}
 */
async function write(name, version) {
    const base = editor.getValue();
    isSaving = true;
    const reply = await call("file", {name, version}, base);
    isSaving = false;
    if (reply.status === CONFLICT) {
        const question = word(version ? "ask_overwrite" : "exists", name);
        if (!reply.version || await ask(question, word("replace")) !== null) {
            await write(name, reply.version);
        }
    } else if (reply.error) {
        await ask(reply.error, "");
    } else {
        adopt({name, version: reply.version, base});
    }
}

export async function saveAs() {
    const typed = await ask(word("ask_name"), word("save"), file.name.replace(/.*\//, ""));
    if (typed) {
        const name = /\.ya?ml$/i.test(typed) ? typed : `${typed}.yaml`;
        await write(name, name === file.name ? file.version : "");
    }
}

export async function save() {
    if (!isSaving) {
        await (file.version ? write(file.name, file.version) : saveAs());
    }
}

/**
 * As an edit, so that Undo brings the earlier text back.
 * @param {{version: string, text: string}} disk
 */
function follow(disk) {
    const cursor = editor.getCursor();
    const {left, top} = editor.getScrollInfo();
    if (editor.getValue() !== disk.text) {
        editor.setValue(disk.text);
        editor.setCursor(cursor);
        editor.scrollTo(left, top);
    }
    adopt({name: file.name, version: disk.version, base: disk.text});
}

async function watch() {
    const watched = file;
    const disk = await call("file", {name: watched.name});
    if (file !== watched || isSaving || !file.version || disk.error) {
        return;
    }
    const hasChanged = Boolean(disk.version) && disk.version !== file.version;
    element("conflict").hidden = !hasChanged;
    element("load-theirs").onclick = () => follow(disk);
    if (!disk.version) {
        element("state").textContent = word("unsaved");
    } else if (!hasChanged) {
        showFile();
    } else if (!isEdited() || disk.text === editor.getValue()) {
        follow(disk);
    }
}

/**
 * Gives false if there is nothing to open.
 * @param {{run: number, opened: ?string}} setup
 */
export async function startFiles(setup) {
    storageKey = `carom-${setup.run}`;
    window.onbeforeunload = (event) => {
        if (isEdited() && !(isKept && element("stopped").hidden)) {
            event.preventDefault();
        }
    };
    (async () => {
        for (;;) {
            await sleep(WATCH_INTERVAL);
            await watch();
        }
    })();
    let kept = null;
    try {
        kept = JSON.parse(sessionStorage.getItem(storageKey) || localStorage.getItem(storageKey) || "");
    } catch (_) {
        return setup.opened !== null && openFile(setup.opened);
    }
    begin(kept.file, kept.text);
    return true;
}
