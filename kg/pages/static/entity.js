// An entity's page: zoom for its picture, and the lists that are slow to find.
const SIZES = [0.75, 1, 1.5, 2, 3];
const FIT = SIZES.indexOf(1);

function addZoom(figure) {
  const buttons = figure.querySelector(".zoom");
  const frame = figure.querySelector(".picture");
  let size = FIT;
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => {
    if (!target.dataset.step) return;
    const step = Number(target.dataset.step);
    const middle = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    size = step ? Math.min(Math.max(size + step, 0), SIZES.length - 1) : FIT;
    frame.style.setProperty("--zoom", SIZES[size]);
    // A fan grows from its middle, and a tree from its trunk.
    if (frame.querySelector(".fan").getClientRects().length) {
      frame.scrollLeft = middle * frame.scrollWidth - frame.clientWidth / 2;
    }
  });
}

async function fill(box) {
  const response = await fetch(box.dataset.from).catch(() => null);
  // The server has escaped all text. Without an answer, a link still leads to the list.
  if (response?.ok) box.innerHTML = await response.text();
  box.classList.remove("awaited");
}

document.querySelectorAll("#neighbours").forEach(addZoom);
document.querySelectorAll("[data-from]").forEach(fill);
