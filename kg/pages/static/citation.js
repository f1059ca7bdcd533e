// A link to a sentence opens its document beside the page. Without this script it is a plain link.
(() => {
  let panel, opener, latest;

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // The page gets narrower or wider, so the reader's place is held by hand.
  function keepingPlace(link, change) {
    const top = link.getBoundingClientRect().top;
    change();
    scrollBy(0, link.getBoundingClientRect().top - top);
  }

  function close() {
    latest = null;
    if (!panel) return;
    panel.remove();
    panel = null;
    keepingPlace(opener, () => document.body.classList.remove("citing"));
    opener.classList.remove("is-open");
    opener.focus({ preventScroll: true });
  }

  async function sourceAt(url) {
    const response = await fetch(url, { headers: { Accept: "text/html" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const source = page.getElementById("source");
    for (const link of source.querySelectorAll("a[href]")) {
      link.href = new URL(link.getAttribute("href"), url);
    }
    const title = source.querySelector("h1");
    title.replaceWith(make("h2", {}, ...title.childNodes));
    return source.childNodes;
  }

  function show(link, content) {
    const button = make("button", { className: "quiet", onclick: close }, "Close");
    const whole = make("a", { href: link.href }, "Open as a page");
    panel?.remove();
    opener?.classList.remove("is-open");
    opener = link;
    panel = make("aside", { id: "citation", tabIndex: -1 }, make("div", { className: "bar" }, whole, button), ...content);
    panel.setAttribute("aria-label", "Source");
    link.classList.add("is-open");
    document.body.append(panel);
    keepingPlace(link, () => document.body.classList.add("citing"));
    const sheetTop = panel.getBoundingClientRect().top;
    if (sheetTop > 0) scrollBy(0, Math.max(0, link.getBoundingClientRect().bottom + 16 - sheetTop));
    const cited = panel.querySelector("mark") ?? panel;
    const below = cited.getBoundingClientRect().bottom - sheetTop;
    if (cited !== panel && below > panel.clientHeight * 0.8) panel.scrollTop = cited.offsetTop - panel.clientHeight / 4;
    cited.tabIndex = -1;
    cited.focus({ preventScroll: true });
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest?.('main a[href*="page/context/"]');
    const isPlain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.origin !== location.origin) return;
    event.preventDefault();
    latest = link;
    try {
      const content = await sourceAt(link.href);
      if (latest === link) show(link, content);
    } catch {
      location.assign(link.href);
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) close();
  });
})();
