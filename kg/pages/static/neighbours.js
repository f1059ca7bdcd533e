// An entity and those named with it. Labels are drawn on a canvas, so they are never markup.
const box = document.getElementById("neighbours");
const colours = { Person: "#1558b0", Organization: "#b3261e", Location: "#2e7d32" };
const picture = cytoscape({
  container: box,
  userZoomingEnabled: false,
  maxZoom: 1.2,
  style: [
    {
      selector: "node",
      style: {
        label: "data(label)", "background-color": "data(colour)", width: 14, height: 14,
        "font-size": 12, "text-wrap": "ellipsis", "text-max-width": 120, "text-margin-y": -3,
      },
    },
    { selector: "edge", style: { width: "data(width)", "line-color": "#d3d9e0" } },
  ],
});

async function addNeighbours(iri) {
  const response = await fetch(`${box.dataset.root}api/neighbours?${new URLSearchParams({ name: iri })}`);
  const [centre, ...others] = response.ok ? await response.json() : [];
  for (const one of centre ? [centre, ...others] : []) {
    if (picture.getElementById(one.iri).empty()) {
      picture.add({ data: { id: one.iri, label: one.label, colour: colours[one.type] ?? "#5b6572" } });
    }
    const id = [centre.iri, one.iri].sort().join(" ");
    if (one !== centre && picture.getElementById(id).empty()) {
      picture.add({ data: { id, source: centre.iri, target: one.iri, width: 1 + Math.log2(one.sentences) } });
    }
  }
  const stretch = box.clientWidth / box.clientHeight;
  picture.layout({
    name: "concentric", minNodeSpacing: 40, padding: 25,
    concentric: (node) => Math.min(node.degree(), 3), levelWidth: () => 1,
    transform: (node, at) => ({ x: at.x * stretch * 0.8, y: at.y }),
  }).run();
  box.dataset.nodes = picture.nodes().length;
}

picture.on("onetap", "node", (event) => addNeighbours(event.target.id()));
picture.on("dbltap", "node", (event) => {
  location.href = event.target.id().split("/").pop();
});
addNeighbours(box.dataset.entity);
