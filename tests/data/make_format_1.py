"""Made format-1.tar.gz. Run it in an empty folder, with the kg of commit c3582f1 installed."""

import gzip
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs

from kg import Graph

TEXTS = {
    "a.txt": "Ilse Marr joined Norvik Shipping. Norvik Shipping bought the yard in Tartu.",
    "b.txt": "Ilse Marr won the marathon in Visby.",
    "c.txt": "Nordic Ferries Ltd sold a crane to Osmo Bank. Mr Smith painted the bridge.",
    "d.txt": "Brill Foods opened a plant in Kalmar. Tarn Holdings hired Per Lund in France.",
}


class Spotlight(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"Karl Moe flew a plane.")

    def do_POST(self):
        text = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["text"][0]
        found = {"@URI": "http://dbpedia.org/resource/Kalmar", "@surfaceForm": "Kalmar"}
        found |= {"@offset": text.find("Kalmar"), "@similarityScore": "0.99"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"Resources": [found] if "Kalmar" in text else []}).encode())


server = HTTPServer(("127.0.0.1", 0), Spotlight)
threading.Thread(target=server.serve_forever, daemon=True).start()
Path("news").mkdir()
for name, text in TEXTS.items():
    Path("news", name).write_text(text)
Path("aliases.csv").write_text("Halden Works,Norvik Shipping\n")
with Graph("store") as graph:
    graph.add_reference(Path(__file__).with_name("reference.ttl"))
    graph.add_spotlight(f"http://reader:hunter2@127.0.0.1:{server.server_port}/rest")
    graph.ingest("news", metadata={"desk": "shipping"})
    page = f"http://127.0.0.1:{server.server_port}/page.txt?token=hunter6"
    graph.ingest(page)
    graph.split("Karl Moe", documents=[page], label="Karl Moe (pilot)")
    graph.split("Ilse Marr", documents=["b.txt"], label="Ilse Marr (runner)")
    graph.merge("Nordic Ferries", into="Norvik Shipping")
    graph.merge_from("aliases.csv")
    graph.rename("Osmo Bank", "Osmo Savings")
    graph.rename("Smith", "John Smith")
    graph.retype("Brill Foods", "Product")
    graph.set_link("Tarn Holdings", "https://example.org/id/tarn")
    graph.set_link("France")
    graph.summarize("yard in Tartu", words=12, save=True)
    triples = io.BytesIO()
    graph.export(triples)
Path("dump.nt.gz").write_bytes(gzip.compress(triples.getvalue()))
with tarfile.open(Path(__file__).with_name("format-1.tar.gz"), "w:gz") as archive:
    for name in ("store", "news", "dump.nt.gz"):
        archive.add(name, filter=lambda file: None if "/LOG" in file.name else file)
