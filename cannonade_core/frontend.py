"""What a front-end imports from the core besides `cannonade_core.api`. It is private.

Each name is imported when it is first asked for. So `cannonade --help` lists the window's commands
without waiting for numpy, and a match starts without waiting for the lab.
"""

# mypy: implicit-reexport
# ruff: noqa: F401

import ast
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cannonade_core import loading
    from cannonade_core.cli import match_options, recording_options
    from cannonade_core.cli.options import (
        ModsOption,
        TrustOption,
        exit_on_errors,
        find_entry,
        make_loader,
        refusals_reported,
        report,
    )
    from cannonade_core.cli.output import Failed, WrongCall, check_output, say, write_output
    from cannonade_core.formats import map_draft
    from cannonade_core.formats.audio_file import decode_audio
    from cannonade_core.formats.image import ImageError, decode_image
    from cannonade_core.formats.locale.language import (
        Language,
        language_code,
        own_name,
        system_languages,
    )
    from cannonade_core.formats.map_draft import MapCanvas
    from cannonade_core.formats.map_preview import MapPreview, with_map
    from cannonade_core.formats.meshes.data import MeshMaterial, Primitive, Texture
    from cannonade_core.formats.model import (
        PALETTE,
        STAGES,
        Material,
        ModelDef,
        Motion,
        Part,
        Shape,
        plain_name,
    )
    from cannonade_core.formats.notes import read_notes
    from cannonade_core.formats.scenario import SIDES, ScenarioDef, mirrored
    from cannonade_core.formats.sound import Layer, SoundDef, Wave, cue_of
    from cannonade_core.formats.theme import ThemeDef
    from cannonade_core.home import locked, reason_of, user_folder, write_atomically
    from cannonade_core.lab import scenario_store
    from cannonade_core.lab.errors import BadCall
    from cannonade_core.lab.experiment import (
        DRAW,
        Battle,
        BattleTerms,
        Experiment,
        Row,
        Tally,
        default_limit,
        target_choices,
    )
    from cannonade_core.lab.reports import summary as lab_summary
    from cannonade_core.lab.reports.csv_log import CsvLog
    from cannonade_core.lab.study import Study
    from cannonade_core.lab.values.variations import Variations
    from cannonade_core.lab.workers.dispatch import cores, open_pool
    from cannonade_core.loading import Content, Loader, Mod, Refused
    from cannonade_core.loading.files.toml_document import Document, parse
    from cannonade_core.loading.locales import Locales
    from cannonade_core.loading.sharing import map_files
    from cannonade_core.loading.wording import listed
    from cannonade_core.sessions.best_scores import PLACES, best_scores, enter_score, score_of
    from cannonade_core.sessions.ladder import Ladder
    from cannonade_core.sessions.local import LocalSession
    from cannonade_core.sessions.network import limits as network_limits
    from cannonade_core.sessions.network.guest.file_cache import last_invite
    from cannonade_core.sessions.network.guest.host_content import HostContent
    from cannonade_core.sessions.network.guest.room import GuestRoom
    from cannonade_core.sessions.network.guest.session import GuestSession
    from cannonade_core.sessions.network.host.room import HostRoom
    from cannonade_core.sessions.network.host.session import HostSession
    from cannonade_core.sessions.network.wire.invite import Address, Invite, NetworkError
    from cannonade_core.sessions.network.wire.messages import ListedMod, Member, Said
    from cannonade_core.sessions.network.wire.sockets import (
        LOOPBACK,
        Listener,
        PortListener,
        RelayListener,
        local_addresses,
    )
    from cannonade_core.sessions.playthrough import Playthrough, count_win, is_fair_win, take_reward
    from cannonade_core.sessions.progress import BestScore, Progress, ProgressFile
    from cannonade_core.sessions.recorded import RecordedSession
    from cannonade_core.sessions.recordings import library as recordings_library
    from cannonade_core.sessions.recordings.playback import Playback
    from cannonade_core.sessions.recordings.reading import read as read_recording
    from cannonade_core.sessions.recordings.recorder import Recorder
    from cannonade_core.sessions.recordings.recording import Recording
    from cannonade_core.sessions.recordings.records import Reload, Snapshot
    from cannonade_core.sessions.recordings.resuming import Resumed, resume, to_host_by
    from cannonade_core.sessions.recordings.standing import GROUND, STRENGTH
    from cannonade_core.sessions.recordings.writing import SUFFIX as RECORDING_SUFFIX
    from cannonade_core.sessions.recordings.writing import write as write_recording
    from cannonade_core.sessions.replay import ReplaySession
    from cannonade_core.sessions.session import Session
    from cannonade_core.sessions.workbench.inspector import Fact, Inspector, Section
    from cannonade_core.sessions.workbench.loop import Loop, Take
    from cannonade_core.sessions.workbench.session import COUNTS, WorkbenchSession
    from cannonade_core.sim.campaigns.entry import CampaignDef, Level
    from cannonade_core.sim.campaigns.goals import (
        ShownGoal,
        is_won,
        shown_goals,
        star_texts,
        stars_earned,
    )
    from cannonade_core.sim.campaigns.levels import level_of
    from cannonade_core.sim.content.entries import LARGEST_BOARD, SMALLEST_BOARD
    from cannonade_core.sim.faults.blame import fault_problem, whole_stack
    from cannonade_core.sim.maps.checks import maps_for, modes_for
    from cannonade_core.sim.maps.drawing import DrawingError
    from cannonade_core.sim.maps.drawn import map_of
    from cannonade_core.sim.maps.entry import MapDef, Symbol
    from cannonade_core.sim.maps.mirror import MirrorName
    from cannonade_core.sim.maps.planning import Kit, plan_for
    from cannonade_core.sim.screen.book import book_lines
    from cannonade_core.sim.screen.key_names import ACTION_BUTTONS, BUTTONS, KEY_ALIASES
    from cannonade_core.sim.screen.looking import in_one_look
    from cannonade_core.sim.setup import drawn_map_of, mode_of, seats_of, stand_in_of
    from cannonade_core.sim.state.flood import grown, tiles_of
    from cannonade_core.sim.values.clock import as_clock
    from cannonade_core.sim.values.conventions import BEST_SCORES, EDITING_PARAMETER, INTRODUCTION
    from cannonade_core.sim.values.space import gap
    from cannonade_core.spelling import suggestion
else:

    def __getattr__(name: str) -> object:
        if name not in _origins():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, original = _origins()[name]
        return getattr(__import__(module, fromlist=[original]), original)


@cache
def _origins() -> dict[str, tuple[str, str]]:
    """Each name that this file imports, with its module and its name there."""
    source = ast.parse(Path(__file__).read_text("utf-8"))
    return {
        alias.asname or alias.name: (statement.module, alias.name)
        for statement in ast.walk(source)
        if isinstance(statement, ast.ImportFrom) and statement.module
        for alias in statement.names
    }
