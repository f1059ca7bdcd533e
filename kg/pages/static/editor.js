// YASGUI's other completers ask outside services, so only variables are completed.
Yasgui.Yasqe.defaults.autocompleters = ["variables"];
const editor = new Yasgui(document.getElementById("editor"), {
  requestConfig: { endpoint: new URL("sparql", location.href).href },
  copyEndpointOnNewTab: true,
  // A link must not be able to set the editor's query or endpoint.
  populateFromUrl: false,
  persistenceId: null,
});
const examples = document.getElementById("examples");
const showExample = () => editor.getTab().setQuery(examples.value);
examples.addEventListener("change", showExample);
showExample();
