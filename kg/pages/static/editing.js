// After a change, come back to the same place on the page, with the keyboard at the next control.
const PLACE = "kg-editing-place";
const page = () => location.pathname + location.search;
const forms = () => [...document.querySelectorAll("main form.edit[method=post]:not(#notice form)")];

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("form.edit[method=post]")) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  sessionStorage.setItem(PLACE, JSON.stringify([page(), scrollY, forms().indexOf(form)]));
});

document.addEventListener("click", (event) => event.target.closest(".dismiss")?.parentNode.remove());

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form.edit")) form.ariaBusy = null;
  document.querySelector("#notice .dismiss")?.removeAttribute("hidden");
  const [left, top, number] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  sessionStorage.removeItem(PLACE);
  if (left !== page()) return;
  scrollTo({ top, behavior: "instant" });
  // Not its button, which a key that is held down would press.
  const next = forms()[number];
  next?.setAttribute("tabindex", "-1");
  next?.focus({ preventScroll: true });
});
