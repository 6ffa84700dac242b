"""The workbench without its screen: rewinding, looping, editing and inspecting a match."""
