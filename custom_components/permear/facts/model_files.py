"""The embedding models on offer, and their files. Whatever here touches a folder blocks."""

from enum import StrEnum, auto
from pathlib import Path

from ..core.fact import SemanticUnavailableError

FILES = ("config.json", "tokenizer.json", "model.safetensors")


class EmbeddingModel(StrEnum):
    """A choice in the options."""

    ENGLISH = auto()
    MULTILINGUAL = auto()

    @classmethod
    def for_language(cls, tag: str) -> "EmbeddingModel":
        return cls.ENGLISH if tag.partition("-")[0] == "en" else cls.MULTILINGUAL

    @property
    def hub_name(self) -> str:
        return "all-MiniLM-L6-v2" if self is self.ENGLISH else "paraphrase-multilingual-MiniLM-L12-v2"


def holds_model(folder: Path) -> bool:
    """Tell whether a folder has all of a model's files."""
    return all((folder / name).is_file() for name in FILES)


def download(model: EmbeddingModel, parent: Path) -> Path:
    """Return a model's folder in `parent`, fetching it if need be. After the first time, nothing is contacted."""
    folder = parent / model.hub_name
    if not holds_model(folder):
        from huggingface_hub import snapshot_download

        source = f"sentence-transformers/{model.hub_name}"
        try:
            snapshot_download(source, local_dir=folder, allow_patterns=list(FILES), token=False)
        # The client passes on whatever the network, the server or the disk raised.
        except Exception as error:
            raise SemanticUnavailableError(f"Cannot download {model.hub_name}: {error}") from error
        # With no connection, the client settles for whatever an interrupted download has left.
        if not holds_model(folder):
            raise SemanticUnavailableError(f"Cannot download {model.hub_name}: some of its files did not arrive")
    return folder
