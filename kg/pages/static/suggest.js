// Names to choose from as one types, in any <input data-suggest>. A choice fills the field, or
// with data-suggest="open" opens the entity's page. It follows ARIA's pattern for a combobox.
(() => {
  const root = new URL("..", document.currentScript.src);
  const PAUSE_MS = 120;

  function enhance(input, number) {
    const list = Object.assign(document.createElement("ul"), { id: `suggestions-${number}`, className: "suggestions", hidden: true });
    const status = Object.assign(document.createElement("span"), { className: "unseen" });
    const holder = input.closest("label") ?? input;
    let names = [], active = -1, timer;
    list.setAttribute("role", "listbox");
    list.setAttribute("aria-label", "Names");
    status.setAttribute("role", "status");
    holder.after(list, status);
    holder.parentElement.style.position = "relative";
    const attributes = { role: "combobox", autocomplete: "off", "aria-autocomplete": "list", "aria-expanded": false, "aria-controls": list.id };
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);

    function activate(index) {
      active = index;
      [...list.children].forEach((item, n) => item.setAttribute("aria-selected", n === index));
      if (index < 0) input.removeAttribute("aria-activedescendant");
      else input.setAttribute("aria-activedescendant", list.children[index].id);
    }

    function offer(found) {
      names = found;
      list.replaceChildren(...names.map((name, n) => {
        const item = Object.assign(document.createElement("li"), { id: `${list.id}-${n}`, onclick: () => choose(name) });
        item.setAttribute("role", "option");
        item.append(name.label, " ", Object.assign(document.createElement("small"), { textContent: name.details }));
        return item;
      }));
      list.hidden = !names.length;
      list.style.top = `${input.offsetTop + input.offsetHeight + 2}px`;
      list.style.left = `${Math.max(0, Math.min(input.offsetLeft, holder.parentElement.clientWidth - list.offsetWidth))}px`;
      input.setAttribute("aria-expanded", names.length > 0);
      status.textContent = names.length ? `Suggested names: ${names.length}` : "";
      activate(-1);
    }

    function close() {
      clearTimeout(timer);
      timer = null;
      offer([]);
    }

    function choose(name) {
      close();
      if (input.dataset.suggest === "open") location.assign(new URL(name.page, root));
      else input.value = name.value;
    }

    async function look() {
      const asked = timer, url = new URL(`suggest?${new URLSearchParams({ q: input.value })}`, root);
      const found = await fetch(url).then((response) => (response.ok ? response.json() : [])).catch(() => []);
      if (asked === timer) offer(found);
    }

    input.addEventListener("input", () => {
      if (input.value.trim().length < 2) return close();
      clearTimeout(timer);
      activate(-1);
      timer = setTimeout(look, PAUSE_MS);
    });
    input.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return;
      const step = { ArrowDown: 1, ArrowUp: names.length }[event.key];
      // What was typed is one stop of the round.
      if (step) activate(((active + 1 + step) % (names.length + 1)) - 1);
      else if (event.key === "Enter" && active >= 0) choose(names[active]);
      else if (event.key === "Escape") close();
      else return;
      event.preventDefault();
    });
    input.addEventListener("blur", close);
    list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  document.querySelectorAll("input[data-suggest]").forEach(enhance);
})();
