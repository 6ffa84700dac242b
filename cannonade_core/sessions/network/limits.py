"""The most that a host, a guest or a relay takes from the other side, and how long each waits."""

from cannonade_core.loading.limits import MIB

NAME_LETTERS, CHAT_LETTERS = 24, 300
MOST_MEMBERS = 12
"""Players and watchers, with the host."""
MOST_STRANGERS = 16
"""Connections that have yet to show the invite."""

GUEST_LINE_BYTES = 96 * 1024
HOST_LINE_BYTES = 16 * MIB
GUEST_MESSAGES_A_SECOND = 120
COMMANDS_A_SECOND = 20
CHATS_A_SECOND = 1
MOST_WAITING = 20_000
"""Messages that wait to be sent or played. A link that falls further behind is closed."""

MOST_FILES = 40_000
CONTENT_BYTES = 256 * MIB
"""All files of one content."""
CACHE_BYTES = 512 * MIB
"""What a guest keeps of hosts' files. The longest unused go first."""

CONNECT_SECONDS = 5.0
SILENT_SECONDS = 8.0
"""A link that has been silent for so long counts as cut."""
REJOIN_SECONDS = 15.0
"""How long a guest tries to come back before it takes the host to be gone."""

RELAY_ROOMS, RELAY_GUESTS_A_ROOM = 1_000, 32
RELAY_CONNECTIONS = 10_000
