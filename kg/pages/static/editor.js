// Enhances the editor's form with highlighting, completion, drafts and a link to share.
const form = document.getElementById("sparql");
const field = form.elements.query;
const served = field.defaultValue;
const wasRun = "wasRun" in form.dataset;
const prefixes = JSON.parse(form.dataset.prefixes);
const { Yasqe } = Yasgui;

// The server declares these prefixes, so a query need not.
Yasqe.defineMode("kg-sparql", (config) => {
  const mode = Yasqe.getMode(config, "sparql11");
  return { ...mode, startState: () => ({ ...mode.startState(), prefixes: { ...prefixes } }) };
});
const run = () => form.requestSubmit();
// YASQE's own completers ask outside services, and its own keys and buttons send requests.
Yasqe.defaults.autocompleters = [];
Yasqe.defaults.extraKeys = {};
const editor = new Yasqe(document.getElementById("editor"), {
  mode: "kg-sparql",
  value: served,
  persistenceId: null,
  consumeShareLink: null,
  createShareableLink: null,
  showQueryButton: false,
  resizeable: false,
  screenReaderLabel: "Query",
  extraKeys: {
    "Ctrl-Enter": run, "Cmd-Enter": run, "Ctrl-Space": () => complete(),
    Tab: false, "Shift-Tab": false,
  },
});
field.hidden = true;
// A long query can then be scrolled by keyboard without moving the cursor.
editor.getScrollerElement().tabIndex = 0;

// Completion

let terms = {};
fetch("editor-terms.json").then((response) => response.json()).then((found) => { terms = found; });

function wordAtCursor() {
  const { line, ch } = editor.getCursor();
  return editor.getLine(line).slice(0, ch).match(/(?:[?$]\w*|[\w-]*:?[\w-]*)$/)[0];
}

function hints() {
  const word = wordAtCursor();
  const to = editor.getCursor();
  const known = /^[?$]/.test(word)
    ? new Set(editor.getValue().match(/[?$]\w+/g))
    : word.includes(":") ? Object.keys(terms) : Object.keys(prefixes).map((name) => `${name}:`);
  const list = [...known]
    .filter((one) => one.toLowerCase().startsWith(word.toLowerCase()))
    // The typed capitals go first, and the many roles of relations last.
    .sort((a, b) => b.startsWith(word) - a.startsWith(word) || a.includes("-") - b.includes("-"))
    .map((text) => ({
      text,
      render(item) {
        const meaning = Object.assign(document.createElement("small"), { textContent: terms[text] ?? "" });
        item.append(text, " ", meaning);
      },
    }));
  // After a whole word, Enter must start a new line.
  const isWhole = list.some((one) => one.text === word) && !/^[?$]/.test(word);
  return {
    list: isWhole ? [] : list.filter((one) => one.text !== word),
    from: { line: to.line, ch: to.ch - word.length },
    to,
  };
}

const complete = () => editor.showHint({ hint: hints, completeSingle: false, container: form });
function offer() {
  const isProse = ["string", "comment"].includes(editor.getTokenTypeAt(editor.getCursor()));
  if (!isProse && !editor.state.completionActive && wordAtCursor().includes(":")) complete();
}
// The list can be placed only once the typed text is drawn.
editor.on("inputRead", () => setTimeout(offer));

// Drafts: each entry of the history keeps its own text, and the tab keeps the latest.

function keep(draft) {
  try {
    history.replaceState({ draft }, "");
    sessionStorage.setItem("sparql", editor.getValue());
  } catch {
    // A browser may refuse storage, or so many changes of the history. The next change tries again.
  }
}

function latest() {
  try {
    return location.search ? null : sessionStorage.getItem("sparql");
  } catch {
    return null;
  }
}

const mistake = document.getElementById("mistake");
function markMistake() {
  const place = mistake?.textContent.match(/line (\d+), column (\d+)/);
  if (!place || editor.getValue() !== served) return;
  const line = place[1] - 1;
  // The server counts characters, and the editor UTF-16 units.
  const ch = [...editor.getLine(line)].slice(0, place[2] - 1).join("").length;
  editor.addLineClass(line, "background", "mistaken");
  editor.setCursor({ line, ch });
  editor.scrollIntoView({ line, ch }, 60);
  editor.focus();
}

const changed = document.getElementById("changed");
const shared = document.getElementById("shared");
function restore() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("query");
  const text = history.state?.draft ?? linked ?? latest() ?? served;
  if (text !== editor.getValue()) editor.setValue(text);
  keep(text);
  markMistake();
}
editor.on("change", () => {
  keep(editor.getValue());
  editor.eachLine((line) => { editor.removeLineClass(line, "background", "mistaken"); });
  changed.hidden = !wasRun || editor.getValue() === served;
  shared.hidden = true;
});
restore();
addEventListener("pageshow", (event) => event.persisted && restore());
form.addEventListener("submit", () => {
  field.value = editor.getValue();
  // Back then shows these results under the query that gave them.
  if (wasRun) keep(served);
});

const share = document.getElementById("share");
share.hidden = false;
share.addEventListener("click", async () => {
  const link = shared.querySelector("input");
  // An editing session's path is not for others.
  const page = location.origin + location.pathname.replace(/session\/[\w-]+\/editor$/, "editor");
  link.value = `${page}?${new URLSearchParams({ query: editor.getValue() })}`;
  shared.hidden = false;
  link.select();
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  shared.querySelector("[role=status]").textContent = isCopied ? "Copied." : "";
});
