// Sends the text to the program, and shows what comes back: messages, answers and the verdict.
import {editor, positionOf, showMessages} from "./editor.js";
import {fileName} from "./files.js";
import {GONE, call, element, language, make, word} from "./page.js";
import {isBehind, showPlan, whenLost} from "./player.js";

/** @typedef {import("./editor.js").Message} Message */
/** @typedef {{typed: string, found: ?string, line: number, column: number}} Claim */
/** @typedef {{passed: boolean, physical: boolean, collisions: number, broken: string[], claims: Claim[]}} Run */
/** @typedef {{panel: string, name: string, value: string, aside: string}} Answer */

// Milliseconds before a wait is shown, and before a slider gives up on its previous value.
const PATIENCE = 300;

let latest = 0;
let startedAt = 0;
let isBusy = false;
let isDue = false;
let hasError = false;

/**
 * @param {string} tone
 * @param {string} badge
 * @param {string} reason
 */
function showVerdict(tone, badge, reason) {
    element("verdict").className = tone;
    element("badge").textContent = word(badge);
    element("reason").textContent = reason;
    element("accept").hidden = true;
}

/** @param {string} name of a word, or "" while the picture is up to date */
function showNote(name) {
    Object.assign(element("note"), {hidden: !name, textContent: name && word(name)});
    element("answers").classList.toggle("stale", Boolean(name));
}

/** @param {Answer[]} answers */
function showAnswers(answers) {
    const tiles = answers.map((answer) => make("div", {},
        [answer.panel, answer.name].filter(Boolean).join(" · "),
        make("strong", {}, answer.value, make("small", {}, answer.aside))));
    element("answers").replaceChildren(...tiles.length ? tiles : [word("no_answers")]);
}

/**
 * From the last to the first, so that the places hold.
 * @param {Claim[]} claims
 */
function rewriteClaims(claims) {
    editor.operation(() => {
        for (const claim of [...claims].sort((a, b) => b.line - a.line || b.column - a.column)) {
            const {line, ch} = positionOf(claim);
            const at = editor.getLine(line).indexOf(claim.typed, ch);
            if (at >= 0 && claim.found) {
                editor.replaceRange(claim.found, {line, ch: at}, {line, ch: at + claim.typed.length});
            }
        }
    });
    editor.focus();
}

/**
 * @param {Run[]} runs one for each panel
 * @param {Claim[]} claims the wrong ones
 */
function judge(runs, claims) {
    const broken = [...new Set(runs.flatMap((run) => run.broken))].join(", ");
    if (runs.every((run) => run.passed)) {
        const collisions = runs.reduce((sum, run) => sum + run.collisions, 0).toLocaleString("en");
        showVerdict("pass", "passed",
            broken ? word("wrong_on_purpose", broken) : word("all_hold", collisions));
    } else if (broken) {
        showVerdict("fail", "failed", word("broken", broken));
    } else {
        showVerdict("warn", "failed", word("claims_differ"));
        element("accept").hidden = runs.length > 1 || !claims.some((claim) => claim.found);
        element("accept").onclick = () => rewriteClaims(claims);
    }
}

/** @param {{messages?: Message[], error?: string}} reply */
function showFailure(reply) {
    const messages = reply.messages || [{text: reply.error || "", warning: false, line: 0, column: 0}];
    showMessages(messages);
    showVerdict("fail", "error", messages.some((message) => message.line > 0) ? word("mend") : "");
}

/**
 * @param {{draft: number, messages: Message[]}} plan
 * @param {number} number
 */
async function fetchVerdict(plan, number) {
    const verdict = await call("verdict", {draft: plan.draft});
    if (number !== latest) {
        return;
    }
    if (verdict.status === GONE) {
        preview();
    } else if (verdict.finished) {
        /** @type {Claim[]} */
        const claims = verdict.runs.flatMap((/** @type {Run} */ run) => run.claims);
        /** @type {Message[]} */
        const messages = [...plan.messages, ...verdict.messages, ...claims.map((claim) => ({
            ...claim,
            warning: true,
            text: claim.found ? word("wrong_claim", claim.typed, claim.found) : word("unmet_claim"),
        }))];
        showMessages([...new Map(messages.map((each) => [each.line + each.text, each])).values()]);
        judge(verdict.runs, claims);
    } else {
        showFailure(verdict);
    }
}

/** The server drops whatever it was doing for an earlier text. */
export async function preview() {
    const number = ++latest;
    let isDrawn = false;
    startedAt = performance.now();
    isBusy = true;
    isDue = false;
    element("accept").onclick = null;
    const wait = setTimeout(() => {
        if (number === latest) {
            showNote(isDrawn ? "" : "working");
            showVerdict("", "checking", "");
        }
    }, PATIENCE);
    const plan = await call("preview", {name: fileName(), language: language()}, editor.getValue());
    // A text that was overtaken on its way back is still the last good one, which the server keeps.
    if (plan.draft && number !== latest && isBehind(plan)) {
        showAnswers(plan.answers);
        showPlan(plan);
    } else if (number === latest && plan.draft) {
        hasError = false;
        showAnswers(plan.answers);
        if (element("messages").querySelector(".error")) {
            showMessages(plan.messages);
        }
        await showPlan(plan);
        isDrawn = true;
        if (number === latest) {
            showNote("");
            await fetchVerdict(plan, number);
        }
    } else if (number === latest && plan.status === GONE) {
        // Two requests overtook each other, or another tab is at work.
        setTimeout(() => number === latest && preview(), Math.random() * PATIENCE);
    } else if (number === latest) {
        hasError = true;
        showNote(element("picture").getAttribute("width") === "0" ? "" : "last_good");
        showFailure(plan);
    }
    clearTimeout(wait);
    if (number === latest) {
        isBusy = false;
        if (isDue) {
            preview();
        }
    }
}

/** A slider moves faster than pictures come, and would otherwise cancel every one. */
export function previewSoon() {
    const number = latest;
    if (!isBusy) {
        preview();
    } else if (!isDue) {
        isDue = true;
        setTimeout(() => number === latest && preview(), startedAt + PATIENCE - performance.now());
    }
}

whenLost(() => {
    if (!isBusy && !hasError) {
        preview();
    }
});
