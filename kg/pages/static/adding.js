// Send dropped or chosen files through the page's own form, a few at a time, and show each result.
(() => {
  const form = document.getElementById("add");
  const drop = document.getElementById("drop");
  const results = document.getElementById("results");
  const progress = document.getElementById("progress");
  const suffixes = form.dataset.suffixes.split(" ");
  // The form's other fields need room too.
  const mostBytes = Number(form.dataset.mostBytes) - 10_000;
  const [BATCH_FILES, BATCH_BYTES] = [25, 500_000];
  let [total, done, queue] = [0, 0, Promise.resolve()];

  const isHidden = (name) => /(^|\/)(\.|~\$)/.test(name);
  const isReadable = (name) => suffixes.some((s) => name.toLowerCase().replace(/\.gz$|(?<=\.tar)\.(bz2|xz)$/, "").endsWith(s));

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  // What went wrong comes first, or it would be lost among hundreds of files.
  function show(row) {
    const list = results.querySelector("ul");
    row.matches(".failed") ? list.prepend(row) : list.append(row);
    results.hidden = false;
  }

  function refuse({ name }, outcome, reason) {
    const about = element("div", "", name, element("div", "soft", reason));
    show(element("li", outcome.toLowerCase(), element("span", "outcome", outcome), about));
  }

  function advance(files) {
    done += files;
    progress.hidden = false;
    Object.assign(progress.querySelector("progress"), { max: total || 1, value: done });
    const words = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} file${total === 1 ? "" : "s"}`;
    progress.querySelector("span").textContent = done < total ? `Reading… ${words}` : `Done: ${words}`;
  }

  async function send(batch, fields) {
    const body = new FormData();
    for (const [name, value] of fields) body.append(name, value);
    for (const { file, name } of batch) body.append("file", file, name);
    const response = await fetch(form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
    if (!response.ok) throw new Error(await response.text());
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    page.querySelectorAll("#results li").forEach(show);
    fields.set("step", page.getElementById("results").dataset.step);
    if (!page.getElementById("empty")) document.getElementById("empty")?.remove();
    return page.getElementById("notice");
  }

  function* batches(files) {
    let [batch, bytes, most] = [[], 0, 1];
    for (const one of files) {
      if (batch.length && (batch.length >= most || bytes + one.file.size > BATCH_BYTES)) {
        yield batch;
        [batch, bytes, most] = [[], 0, Math.min(BATCH_FILES, most * 3)];
      }
      batch.push(one);
      bytes += one.file.size;
    }
    if (batch.length) yield batch;
  }

  async function sendAll(files, fields) {
    let notice;
    document.getElementById("notice")?.remove();
    for (const batch of batches(files)) {
      try {
        notice = (await send(batch, fields)) ?? notice;
      } catch (error) {
        const reason = error instanceof TypeError ? "The server did not answer." : error.message;
        for (const one of batch) refuse(one, "Failed", reason);
      }
      advance(batch.length);
    }
    if (!notice) return;
    notice.querySelector(".dismiss").hidden = false;
    document.querySelector("main").prepend(notice);
  }

  function add(chosen) {
    const files = chosen.filter(({ name }) => !isHidden(name));
    files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
    if (done === total) [total, done] = [0, 0];
    total += files.length;
    // Sent apart, one would take the other's place.
    const counts = new Map();
    for (const { name } of files) counts.set(name, (counts.get(name) ?? 0) + 1);
    const sending = files.filter((one) => {
      if (!isReadable(one.name)) refuse(one, "Skipped", "It is of no format that kg reads.");
      else if (counts.get(one.name) > 1) refuse(one, "Failed", "Another of these files has the same name.");
      else if (one.file.size > mostBytes) refuse(one, "Failed", "It is too large. Split it.");
      else return true;
    });
    advance(files.length - sending.length);
    const fields = new FormData(form);
    fields.delete("file");
    queue = queue.then(() => sendAll(sending, fields));
  }

  async function filesUnder(entry) {
    if (isHidden(entry.name)) return [];
    const name = entry.fullPath.slice(1);
    try {
      if (entry.isFile) return [{ name, file: await new Promise((...ends) => entry.file(...ends)) }];
      const [reader, found] = [entry.createReader(), []];
      // A folder gives its entries a hundred at a time.
      for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; )
        for (const inner of some) found.push(await filesUnder(inner));
      return found.flat();
    } catch {
      refuse({ name }, "Failed", "It could not be opened.");
      return [];
    }
  }

  form.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    const files = [...target.files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));
    target.value = "";
    add(files);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  // Anywhere on the page, since a near miss would open the file in its place.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    drop.classList.add("over");
  });
  addEventListener("dragleave", () => drop.classList.remove("over"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesUnder(entry) : [{ file, name: file.name }];
    });
    if (items.length) add((await Promise.all(found)).flat());
  });
  addEventListener("beforeunload", (event) => done < total && event.preventDefault());
  for (const picker of drop.querySelectorAll("input")) {
    picker.className = "unseen";
    picker.parentNode.className = "button";
  }
  drop.querySelector(".invitation").hidden = false;
  document.getElementById("send").parentNode.hidden = true;
})();
