"""The warlord's better judgement in each phase. Its pace and its rules are the knight's."""
