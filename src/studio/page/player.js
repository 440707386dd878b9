// The picture and its timeline. Frames are asked for one at a time, so a slow scene skips some.
import {GONE, element, input, make, request, word} from "./page.js";

/** @typedef {{draft: number, frames: number, fps: number, marks: number[], poster: number}} Plan */

const MOST_LARGE_MARKS = 40;
const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
const timeline = input("timeline");

/** @type {Plan | null} */
let plan = null;
let frame = 0;
/** The draft whose frame is on its way, or 0. */
let fetching = 0;
let asked = "";
/** @type {{since: number, frame: number} | null} */
let playing = null;
let onLost = () => {};

/** @param {() => void} listener called if the server no longer has the clip */
export function whenLost(listener) {
    onLost = listener;
}

export function currentFrame() {
    return frame;
}

/** @param {Plan} other */
export function isBehind(other) {
    return plan !== null && plan.draft < other.draft;
}

/** @param {Blob} png */
async function paint(png) {
    const image = await createImageBitmap(png);
    if (canvas.width !== image.width || canvas.height !== image.height) {
        Object.assign(canvas, {width: image.width, height: image.height});
    }
    /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).drawImage(image, 0, 0);
    image.close();
}

async function draw() {
    const wanted = plan ? `${plan.draft}:${frame}` : "";
    if (!plan || fetching === plan.draft || wanted === asked) {
        return;
    }
    const {draft} = plan;
    fetching = draft;
    asked = wanted;
    const response = await request("frame", {draft, frame});
    const png = response && response.ok && await response.blob().catch(() => null);
    if (fetching !== draft) {
        return;
    }
    if (png) {
        await paint(png);
        canvas.dataset.shows = wanted;
    } else {
        setPlaying(false);
    }
    fetching = fetching === draft ? 0 : fetching;
    if (response && response.status === GONE) {
        onLost();
    } else {
        draw();
    }
}

/** @param {number} target */
function goTo(target) {
    if (!plan) {
        return Promise.resolve();
    }
    frame = Math.max(0, Math.min(Math.round(target), plan.frames - 1));
    const time = `${(frame / plan.fps).toFixed(2)} / ${(plan.frames / plan.fps).toFixed(1)} s`;
    timeline.value = String(frame);
    timeline.setAttribute("aria-valuetext", time);
    element("clock").textContent = time;
    return draw();
}

/** @param {boolean} plays */
function setPlaying(plays) {
    const button = element("play");
    const start = plan && frame === plan.frames - 1 ? 0 : frame;
    const run = plays ? {since: performance.now(), frame: start} : null;
    playing = run;
    button.classList.toggle("playing", plays);
    button.dataset.label = plays ? "pause" : "play";
    button.setAttribute("aria-label", button.title = word(button.dataset.label));
    const advance = () => {
        if (run && playing === run && plan) {
            goTo(run.frame + (performance.now() - run.since) / 1000 * plan.fps);
            requestAnimationFrame(frame < plan.frames - 1 ? advance : () => setPlaying(false));
        }
    };
    advance();
}

/** @param {number} target */
function stopAt(target) {
    setPlaying(false);
    goTo(target);
}

/**
 * Keeps the moment in view: as far from the first collision, where there is one.
 * @param {Plan} next
 */
function frameIn(next) {
    if (!plan) {
        return next.poster;
    }
    if (frame === 0 || frame === plan.frames - 1) {
        return frame === 0 ? 0 : next.frames - 1;
    }
    return plan.marks.length && next.marks.length
        ? next.marks[0] + (frame - plan.marks[0]) * next.fps / plan.fps
        : frame / plan.frames * next.frames;
}

/**
 * Resolves once its picture is up.
 * @param {Plan} next
 */
export function showPlan(next) {
    const target = frameIn(next);
    plan = next;
    timeline.max = String(next.frames - 1);
    element("marks").classList.toggle("dense", next.marks.length > MOST_LARGE_MARKS);
    element("marks").replaceChildren(...next.marks.map((at) => {
        const mark = make("i", {onclick: () => stopAt(at)});
        mark.style.left = `${100 * at / Math.max(next.frames - 1, 1)}%`;
        return mark;
    }));
    return goTo(target);
}

/** For another lesson, whose errors should not stand beside this one's picture. */
export function forgetPlan() {
    setPlaying(false);
    plan = null;
    fetching = 0;
    canvas.width = 0;
    element("marks").replaceChildren();
}

/** @param {number} sense 1 or -1 */
function jump(sense) {
    const marks = plan ? [0, ...plan.marks, plan.frames - 1] : [];
    const ahead = marks.filter((at) => (at - frame) * sense > 0);
    stopAt(ahead.length ? ahead[sense > 0 ? 0 : ahead.length - 1] : frame);
}

element("play").onclick = () => setPlaying(!playing && plan !== null);
element("step-back").onclick = () => stopAt(frame - 1);
element("step-on").onclick = () => stopAt(frame + 1);
element("previous-hit").onclick = () => jump(-1);
element("next-hit").onclick = () => jump(1);
timeline.oninput = () => stopAt(timeline.valueAsNumber);
timeline.addEventListener("keydown", (event) => {
    const button = {" ": "play", "PageUp": "previous-hit", "PageDown": "next-hit"}[event.key];
    if (button) {
        event.preventDefault();
        element(button).click();
    }
});
