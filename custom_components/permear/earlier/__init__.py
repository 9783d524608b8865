"""The one-time move from the earlier PERMEAR (zzzmada/permear 9.x). Only this folder has its names and its SQL."""

ENTRY_VERSION = 2
