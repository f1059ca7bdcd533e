"""The YAML block that may open a Markdown file."""

import re

_BLOCK = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n|[ \t#-].*\n|\n)+?)(?:---|\.\.\.)[ \t]*\n")
_FIELD_LINE = re.compile(r"(?m)^([\w-]+):[ \t]*[\"']?(.*?)[\"']?[ \t]*$")
# PyYAML's parser is slow, and no real block is as long.
_LONGEST_YAML = 100_000

Fields = dict[str, str | list[str]]


def split_front_matter(source: str) -> tuple[Fields, str]:
    """The block's fields, with names in lower case, and the text below it."""
    block = _BLOCK.match(source)
    if not block or not (lines := _FIELD_LINE.findall(block[1])):
        return {}, source
    # People write `title: Oslo: a history`, which is not YAML but is clear line by line.
    fields = _yaml_fields(block[1]) or dict(lines)
    return {name.lower(): value for name, value in fields.items()}, source[block.end() :]


def _yaml_fields(block: str) -> Fields | None:
    """The texts and the lists of texts, or None if the block is no plain YAML."""
    import yaml

    if len(block) > _LONGEST_YAML:
        return None
    try:
        # Aliases can blow a small block up to any size.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(block)):
            return None
        # This loader builds no objects, and leaves `no` and `007` as they are written.
        loaded = yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return None
    if not isinstance(loaded, dict):
        return None
    fields: Fields = {}
    for name, value in loaded.items():
        if isinstance(value, str):
            fields[name] = value.strip()
        elif isinstance(value, list):
            texts = [item for item in value if isinstance(item, str)]
            fields[name] = texts[0] if len(texts) == 1 else texts
    return {name: value for name, value in fields.items() if value}
