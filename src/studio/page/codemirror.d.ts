// As much of CodeMirror 5 as the page uses.
declare function CodeMirror(parent: HTMLElement, options: object): CodeMirror.Editor;

declare namespace CodeMirror {
    interface Position { line: number; ch: number }
    interface Change { text: string[]; origin?: string }
    interface Stream { match(pattern: RegExp): string[] | null }
    interface Editor {
        state: {completionActive?: object};
        getValue(): string;
        setValue(text: string): void;
        getLine(line: number): string;
        lineCount(): number;
        getRange(from: Position, to: Position): string;
        replaceRange(text: string, from: Position, to: Position, origin?: string): void;
        replaceSelection(text: string): void;
        somethingSelected(): boolean;
        posFromIndex(index: number): Position;
        getCursor(): Position;
        setCursor(position: Position): void;
        getScrollInfo(): {left: number; top: number};
        scrollTo(left: number, top: number): void;
        markText(from: Position, to: Position, options: object): {clear(): void};
        addLineClass(line: number, where: string, name: string): object;
        removeLineClass(line: object, where: string, name: string): void;
        addOverlay(mode: {token(stream: Stream): string | null}): void;
        showHint(options: object): void;
        execCommand(name: string): void;
        setOption(name: string, value: unknown): void;
        operation(work: () => void): void;
        clearHistory(): void;
        refresh(): void;
        focus(): void;
        hasFocus(): boolean;
        scrollIntoView(cursor: null): void;
        on(event: "renderLine",
           listener: (editor: Editor, line: {text: string}, row: HTMLElement) => void): void;
        on(event: "inputRead", listener: (editor: Editor, change: Change) => void): void;
        on(event: "changes", listener: (editor: Editor, changes: Change[]) => void): void;
    }
}
