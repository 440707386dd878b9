// A slider for each mass, speed and restitution. It rewrites that number's characters and no others.
import {editor} from "./editor.js";
import {ancestry, keysOf, scan} from "./outline.js";
import {element, make, word} from "./page.js";

const QUANTITIES = ["mass", "speed", "velocity", "restitution"];
const NOT_PHYSICS = ["video", "expect", "compare"];
const MOST_SLIDERS = 30;
const STEPS = 100;
export const ORIGIN = "*slider";

/** @typedef {{label: string, quantity: string, digits: string, unit: string, from: number}} Value */

/** @param {import("./outline.js").Scalar} scalar */
function labelOf(scalar) {
    const keys = keysOf(scalar.level);
    const levels = ancestry(scalar.level).reverse();
    const named = levels.find((level) => level.name);
    const item = levels.slice(1).find((level) => level.kind === "-" || level.kind === "{");
    const owner = named ? named.name
        : keys[0] === "balls" && item ? String.fromCharCode(65 + item.index % 26)
            : keys.length > 1 ? keys[0] : "";
    const when = keys.filter((key) => ["before", "after", "end"].includes(key));
    const quantity = keys[keys.length - 1];
    const axis = scalar.level.kind === "[" && quantity === "velocity" ? "xy"[scalar.index] : "";
    const name = [word(quantity), axis, ...when.map((key) => `(${word(key)})`)];
    return [owner, name.filter(Boolean).join(" ")].filter(Boolean).join(" · ");
}

/** @returns {Value[]} */
function findValues() {
    const values = [];
    for (const scalar of scan(editor.getValue())) {
        const keys = keysOf(scalar.level);
        const quantity = keys[keys.length - 1];
        // A sum, a fraction or a decimal comma is left to the keyboard.
        const parts = /^(["']?)([-−]?\d*\.?\d+(?:e[-+]?\d+)?)(\s*(?:[\p{L}%][^+×*−]*)?)\1$/u
            .exec(scalar.text.replace(/^elastic$/, "1"));
        if (parts && QUANTITIES.includes(quantity) && !NOT_PHYSICS.includes(keys[0])) {
            const digits = scalar.text === "elastic" ? scalar.text : parts[2];
            const from = scalar.from + parts[1].length;
            values.push({label: labelOf(scalar), quantity, digits, unit: parts[3], from});
        }
    }
    return values.slice(0, MOST_SLIDERS);
}

/** @param {Value} value */
function amountOf(value) {
    return value.digits === "elastic" ? 1 : Number(value.digits.replace("−", "-"));
}

/**
 * Round ends, at least twice the typed amount.
 * @param {Value} value
 */
function rangeOf(value) {
    const amount = amountOf(value);
    if (value.quantity === "restitution") {
        const whole = value.unit.includes("%") ? 100 : 1;
        return {min: 0, max: Math.max(whole, amount), step: whole / STEPS};
    }
    const reach = 2 * Math.abs(amount) || 5;
    const decade = 10 ** Math.floor(Math.log10(reach));
    const max = decade * ([1, 2, 5].find((times) => times * decade >= reach) || 10);
    const step = Number((max / STEPS).toPrecision(1));
    const isSigned = value.quantity === "velocity" || amount < 0;
    return {min: value.quantity === "mass" ? step : isSigned ? -max : 0, max, step};
}

/** @param {Value} value */
function textOf(value) {
    return value.digits.replace("elastic", "1") + value.unit;
}

/**
 * @param {Value} value
 * @param {number} index
 */
function makeSlider(value, index) {
    const {min, max, step} = rangeOf(value);
    const shown = make("b", {}, textOf(value));
    const slider = make("input", {type: "range", min: `${min}`, max: `${max}`, step: `${step}`});
    slider.value = String(amountOf(value));
    slider.oninput = () => {
        const now = findValues()[index];
        const digits = String(Number(slider.valueAsNumber.toPrecision(6)));
        editor.replaceRange(digits, editor.posFromIndex(now.from),
            editor.posFromIndex(now.from + now.digits.length), ORIGIN);
        shown.textContent = textOf({...now, digits});
    };
    return make("label", {title: value.label}, make("span", {}, value.label), shown, slider);
}

export function showSliders() {
    element("sliders").replaceChildren(...findValues().map(makeSlider));
}
