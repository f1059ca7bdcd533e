// Topics take seconds to find, so they come after the page. Until then, and failing that, a link leads to them.
(async () => {
  const place = document.querySelector("#topics[data-from]");
  if (!place) return;
  const link = [...place.childNodes];
  place.replaceChildren(Object.assign(document.createElement("p"), { className: "soft", textContent: "Finding the topics…" }));
  try {
    const page = new DOMParser().parseFromString(await (await fetch(place.dataset.from)).text(), "text/html");
    place.replaceChildren(...page.getElementById("topics").childNodes);
  } catch {
    place.replaceChildren(...link);
  }
})();
