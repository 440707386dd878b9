// Where a scenario's values are in its text, and which keys they are under. It must cope with text
// that is half typed, and judges nothing: the scenario is read by the program alone.

/**
 * A key, a list's item or a bracket.
 * @typedef {object} Level
 * @property {Level | null} parent
 * @property {string} kind "key", "-", "[" or "{"
 * @property {string} key
 * @property {number} column
 * @property {number} line
 * @property {number} index among its parent's items
 * @property {number} count of its own items
 * @property {string} name what its `name` key holds
 * @property {boolean} hasValue
 */

/** @typedef {{text: string, from: number, line: number, index: number, level: Level}} Scalar */

const QUOTED = /"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?/y;
const BLOCK_KEY = /([^\s:#"'[{][^:#]*|"[^"]*"):(?=\s|$)/y;
const FLOW_KEY = /([^\s:#"',[\]{}][^:#,[\]{}]*|"[^"]*"):(?=[\s,[\]{}]|$)/y;
const BLOCK_PLAIN = /.+?(?=\s+#|\s*$)/y;
const FLOW_PLAIN = /.+?(?=\s+#|\s*[,\]}]|\s*$)/y;
const ANCHOR = /&\S+/y;

/**
 * @param {Level | null} parent
 * @param {string} kind
 * @param {number} line
 * @param {number} column
 * @returns {Level}
 */
function nest(parent, kind, line, column, key = "") {
    const index = parent && kind !== "key" ? parent.count++ : 0;
    return {parent, kind, key, line, column, index, count: 0, name: "", hasValue: false};
}

/**
 * From the level itself outwards.
 * @param {Level} level
 */
export function ancestry(level) {
    const levels = [level];
    for (let up = level.parent; up; up = up.parent) {
        levels.push(up);
    }
    return levels;
}

/** @param {Level} level */
export function keysOf(level) {
    return ancestry(level).filter((each) => each.key).map((each) => each.key).reverse();
}

/** @param {Level} level */
function bracketAround(level) {
    return ancestry(level).find((each) => each.kind === "[" || each.kind === "{");
}

/**
 * The level that a line outside brackets belongs to. A list may be as far left as its key.
 * @param {Level} level
 * @param {number} column
 * @param {boolean} isItem
 */
function levelOfLine(level, column, isItem) {
    return ancestry(level).find((each) => each.column < column ||
        (each.column === column && isItem && each.kind === "key")) || level;
}

/**
 * Adds the line's scalars, and returns the level at its end.
 * @param {Scalar[]} scalars
 * @param {Level} level
 * @param {string} text
 * @param {number} line
 * @param {number} start of the line, in the whole text
 */
function scanLine(scalars, level, text, line, start) {
    let at = 0;
    /** @param {RegExp} pattern */
    const match = (pattern) => {
        pattern.lastIndex = at;
        return (pattern.exec(text) || [""])[0];
    };
    while ((at += match(/\s*/y).length) < text.length && text[at] !== "#") {
        const bracket = bracketAround(level);
        const awaitsValue = level.kind === "key" && (level.line === line || Boolean(bracket));
        const key = awaitsValue ? "" : match(bracket ? FLOW_KEY : BLOCK_KEY);
        let token = text[at];
        if (token === "[" || token === "{") {
            level = nest(level, token, line, at);
        } else if (bracket && ",]}".includes(token)) {
            level = token === "," ? bracket : bracket.parent || bracket;
        } else if (!bracket && !awaitsValue && match(/-(\s|$)/y)) {
            level = nest(level, "-", line, at);
        } else if (key) {
            token = key;
            level = nest(level, "key", line, at, key.replace(/[\s":]/g, "").toLowerCase());
        } else if (match(ANCHOR)) {
            token = match(ANCHOR);
        } else {
            token = match(QUOTED) || match(bracket ? FLOW_PLAIN : BLOCK_PLAIN) || token;
            scalars.push({text: token, from: start + at, line, index: level.count++, level});
            level.hasValue = awaitsValue;
            if (level.key === "name" && level.parent) {
                level.parent.name = token.replace(/^["']|["']$/g, "");
            }
        }
        at += token.length;
    }
    return level;
}

/** @param {string} text */
export function scan(text) {
    /** @type {Scalar[]} */
    const scalars = [];
    let level = nest(null, "-", -1, -1);
    let start = 0;
    text.split("\n").forEach((each, line) => {
        const column = each.search(/\S/);
        if (column >= 0 && each[column] !== "#") {
            const isInBrackets = Boolean(bracketAround(level));
            const continuesText = !isInBrackets && level.hasValue && column > level.column;
            if (!isInBrackets && !continuesText) {
                level = levelOfLine(level, column, /^\s*-(\s|$)/.test(each));
            }
            level = continuesText ? level : scanLine(scalars, level, each, line, start);
        }
        start += each.length + 1;
    });
    return scalars;
}

/**
 * What may be typed at the end of this text; null in a comment or in the middle of a value.
 * @param {string} text
 */
export function contextAfter(text) {
    const last = scan(text + "x").pop();
    if (!last || last.from !== text.length) {
        return null;
    }
    const {level} = last;
    const isValue = level.hasValue;
    return {keys: keysOf(level), takesKey: !isValue, takesWord: isValue || level.kind !== "{"};
}
