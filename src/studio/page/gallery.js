// The bundled lessons and the folder's own files, to start from.
import {editor} from "./editor.js";
import {openFile, openLesson} from "./files.js";
import {call, dialog, element, input, language, make, request, word} from "./page.js";

/** @typedef {{name: string, text: string, title: string, teaches: string}} Lesson */

/** @type {Lesson[]} */
let lessons = [];
/** @type {string[]} */
let ownFiles = [];

/** @param {string} name */
function englishName(name) {
    return name.replace(/-ko$/, "");
}

/** @param {Record<string, string>} texts by name */
export async function stockGallery(texts) {
    const response = await request("lesson-order.txt", {});
    const order = response ? (await response.text()).split("\n") : [];
    /** @param {string} name */
    const rank = (name) => order.indexOf(englishName(name)) + 1 || order.length;
    lessons = Object.keys(texts).sort((a, b) => rank(a) - rank(b)).map((name) => ({
        name,
        text: texts[name],
        title: (/^title: *"?(.*?)"?$/m.exec(texts[name]) || ["", name])[1],
        teaches: texts[name].split("\n")[0].replace(/^# */, ""),
    }));
}

/** @param {Promise<boolean>} opening */
async function closeAfter(opening) {
    if (await opening) {
        dialog("gallery").close();
        editor.focus();
    }
}

/** @param {Lesson} lesson */
function card(lesson) {
    const onclick = () => closeAfter(openLesson(lesson.name, lesson.text, ownFiles));
    return make("button", {className: "lesson", value: lesson.name, onclick},
        make("img", {loading: "lazy", src: `${englishName(lesson.name)}.png`, alt: ""}),
        make("b", {}, lesson.title), make("span", {}, lesson.teaches));
}

export function fillGallery() {
    const sought = input("search").value.trim().toLowerCase();
    const found = lessons.filter((each) => (each.name + each.text).toLowerCase().includes(sought));
    const isKorean = language() === "ko";
    const korean = found.filter((each) => isKorean && each.name.endsWith("-ko"));
    const english = found.filter((each) => !each.name.endsWith("-ko") &&
        !korean.some((twin) => englishName(twin.name) === each.name));
    const files = ownFiles.filter((name) => name.toLowerCase().includes(sought))
        .map((name) => make("button", {onclick: () => closeAfter(openFile(name))}, name));
    /** @type {HTMLElement[]} */
    const shelves = files.length
        ? [make("h3", {}, word("own_files")), make("div", {className: "files"}, ...files),
            make("h3", {}, word("lessons"))] : [];
    shelves.push(...korean.map(card));
    if (isKorean && english.length) {
        shelves.push(make("h3", {}, word("in_english")));
    }
    shelves.push(...english.map(card));
    if (korean.length + english.length === 0) {
        shelves.push(make("p", {}, word("none_found")));
    }
    element("shelves").replaceChildren(...shelves);
}

export async function showGallery() {
    ownFiles = (await call("files")).names || [];
    fillGallery();
    if (!dialog("gallery").open) {
        dialog("gallery").showModal();
    }
}

input("search").oninput = fillGallery;
element("close-gallery").onclick = () => dialog("gallery").close();
