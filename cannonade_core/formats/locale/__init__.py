"""Translations: reading gettext files, and putting text into a language."""
