"""`kg serve`: a SPARQL endpoint, IRIs that resolve, a JSON API and a web interface."""

from kg.server.app import create_app, serve
from kg.server.options import ServerOptions

__all__ = ["ServerOptions", "create_app", "serve"]
