"""The rule set of the sandbox's battles, and the tools that draw their layouts."""
