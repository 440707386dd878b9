// The buttons for the video, report, worksheet and still. Each is named after its command.
import {editor} from "./editor.js";
import {fileName} from "./files.js";
import {call, element, sleep, word} from "./page.js";
import {currentFrame} from "./player.js";

/** @typedef {{state?: string, path: string, progress: number, passed: boolean, printed: string, error?: string}} Export */

const COMMANDS = ["render", "verify", "sheet", "still"];
const POLL_INTERVAL = 150;
let isRunning = false;

/** @param {Export} job */
function show(job) {
    const state = job.state || "failed";
    isRunning = state === "running";
    const name = isRunning ? "making" : state === "cancelled" ? state
        : state !== "made" ? "not_made" : job.passed ? "made" : "made_failing";
    element("export").hidden = false;
    element("export").dataset.state = state;
    element("export-text").textContent = job.error || word(name, job.path);
    element("printed").textContent = job.printed || "";
    element("progress").hidden = element("cancel").hidden = !isRunning;
    element("dismiss").hidden = isRunning;
    if (job.progress >= 0) {
        element("progress").setAttribute("value", String(job.progress));
    } else {
        element("progress").removeAttribute("value");
    }
    for (const link of [element("open"), element("download")]) {
        link.hidden = state !== "made";
        link.setAttribute("href", (job.path || "").split("/").map(encodeURIComponent).join("/"));
    }
    COMMANDS.forEach((id) => element(id).setAttribute("aria-disabled", String(isRunning)));
}

/** @param {Export} job */
async function follow(job) {
    show(job);
    element("cancel").focus();
    while (isRunning) {
        await sleep(POLL_INTERVAL);
        const hadFocus = document.activeElement === element("cancel");
        show(await call("export"));
        if (hadFocus && !isRunning) {
            element(element("open").hidden ? "dismiss" : "open").focus();
        }
    }
}

/** A video goes on being made through a reload. */
export async function resumeExport() {
    const job = await call("export");
    if (job.state === "running") {
        follow(job);
    }
}

for (const command of COMMANDS) {
    element(command).onclick = async () => {
        if (!isRunning) {
            isRunning = true;
            const query = {command, name: fileName(), frame: currentFrame()};
            follow(await call("export", query, editor.getValue()));
        }
    };
}
element("cancel").onclick = () => call("cancel", {}, "");
element("dismiss").onclick = () => {
    element("export").hidden = true;
    editor.focus();
};
