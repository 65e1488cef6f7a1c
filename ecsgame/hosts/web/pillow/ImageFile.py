from .Image import ImageFile

__all__ = ["ImageFile"]
