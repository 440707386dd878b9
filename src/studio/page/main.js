// Starts the page, and joins its parts.
import {editor, setForm} from "./editor.js";
import {resumeExport} from "./exports.js";
import {keepTyping, save, saveAs, showFile, startFiles} from "./files.js";
import {fillGallery, showGallery, stockGallery} from "./gallery.js";
import {call, element, language, setLanguage, word} from "./page.js";
import {preview, previewSoon} from "./preview.js";
import {ORIGIN, showSliders} from "./sliders.js";

editor.on("changes", (_, changes) => {
    if (changes.every((change) => change.origin === ORIGIN)) {
        previewSoon();
    } else {
        preview();
        showSliders();
    }
    keepTyping();
});

element("show-gallery").onclick = showGallery;
element("save").onclick = save;
element("save-as").onclick = saveAs;
document.addEventListener("keydown", (event) => {
    // By the key's place, since a Korean keyboard gives it another letter.
    const action = {KeyS: event.shiftKey ? "save-as" : "save", KeyO: "show-gallery", Enter: "play"};
    const id = action[/** @type {keyof action} */ (event.code)];
    if (id && (event.ctrlKey || event.metaKey) && !event.altKey) {
        event.preventDefault();
        element(id).click();
    }
});

async function start() {
    const setup = await call("setup");
    /** @param {string} code */
    const speak = (code) => {
        setLanguage(code, setup.words[code]);
        editor.setOption("screenReaderLabel", word("editor"));
        showFile();
    };
    // The address keeps the choice through a reload.
    speak((location.hash.slice(1) || navigator.language).startsWith("ko") ? "ko" : "en");
    element("language").onclick = element("gallery-language").onclick = () => {
        speak(language() === "ko" ? "en" : "ko");
        history.replaceState(null, "", `#${language()}`);
        fillGallery();
        showSliders();
        if (editor.getValue()) {
            preview();
        }
    };
    setForm(setup.form);
    const [isOpen] = await Promise.all([startFiles(setup), stockGallery(setup.lessons)]);
    if (isOpen) {
        editor.focus();
    } else {
        await showGallery();
    }
    await resumeExport();
}

start();
