"""Find a spaCy pipeline on disk without importing spaCy, and fetch the default one."""

import json
import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from extract.downloads import cache_folder, cached, download
from extract.errors import ModelError

DEFAULT_MODEL = "en_core_web_sm"
_VERSION = "3.8.0"
_CACHED_NAME = f"{DEFAULT_MODEL}-{_VERSION}"
_BUILD = "pyhd8ed1ab_0"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


@dataclass(frozen=True)
class Model:
    """A pipeline's folder, and the name and version that a document's record keeps."""

    folder: Path
    identity: str


def _folder_of(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    if spec and spec.origin:
        return Path(spec.origin).parent
    folder = Path(name)
    if name == DEFAULT_MODEL and not folder.is_dir():
        folder = cache_folder() / _CACHED_NAME
    return folder.resolve() if folder.is_dir() else None


def is_at_hand(name: str) -> bool:
    return _folder_of(name) is not None


def find_model(name: str = DEFAULT_MODEL) -> Model:
    """Look `name` up as an installed package, then as a path; fetch only the default."""
    root = _folder_of(name)
    if not root and name != DEFAULT_MODEL:
        raise ModelError(f"The spaCy model {name!r} is not installed. Install it or give its path.")
    root = root or cached(_CACHED_NAME, _fetch_default)
    configs = [*root.glob("config.cfg"), *root.glob("*/config.cfg")]
    if not configs:
        raise ModelError(f"{name!r} is no spaCy pipeline: it has no config.cfg.")
    try:
        meta = json.loads(configs[0].with_name("meta.json").read_text("utf-8"))
        language, identity = meta["lang"], f"en_{meta['name']}-{meta['version']}"
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(f"{name!r} is no spaCy pipeline: it has no whole meta.json.") from error
    if language != "en":
        raise ModelError(f"{name!r} is a pipeline for {language!r}. Give an English one.")
    return Model(configs[0].parent, identity)


def _fetch_default(scratch: Path) -> Path:
    return fetch_pipeline(DEFAULT_MODEL, _VERSION, _BUILD, _SHA256, scratch)


def fetch_pipeline(name: str, version: str, build: str, sha256: str, scratch: Path) -> Path:
    """spaCy's models are not on PyPI; conda-forge publishes them."""
    from rattler.package_streaming import extract

    file = f"spacy-model-{name}-{version}-{build}.conda"
    archive = download(f"{_conda_forge().rstrip('/')}/noarch/{file}", scratch / file, sha256)
    extract(archive, scratch / "package")
    archive.unlink()
    return scratch / "package" / "site-packages" / name / f"{name}-{version}"


def _conda_forge() -> str:
    from rattler import Channel

    if mirror := os.environ.get("KG_CONDA_FORGE"):
        return mirror
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        return f"{alias.rstrip('/')}/conda-forge"
    return Channel("conda-forge").base_url
