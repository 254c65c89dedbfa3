"""Moved to `voytui.ciphers.key`."""

from voytui.ciphers.key import UNREAD, Key, KeyEntry

__all__ = ["UNREAD", "Key", "KeyEntry"]
