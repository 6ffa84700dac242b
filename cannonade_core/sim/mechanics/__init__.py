"""The base classes that plugins subclass, and the types that their methods exchange."""
