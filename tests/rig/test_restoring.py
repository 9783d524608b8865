"""What the rig makes of a directory that a backup has replaced. tests/e2e/test_demo.py restores a real one."""

import json

from homeassistant.backup_restore import RESTORE_BACKUP_FILE, RESTORE_BACKUP_RESULT_FILE

from rig.config_dir import RIG, prepare
from rig.launcher import _restore_backup


def test_the_configuration_of_another_home_is_set_aside_and_its_automations_stay(tmp_path):
    (tmp_path / "configuration.yaml").write_text("default_config:\n")
    (tmp_path / "automations.yaml").write_text("- alias: Porch light\n")
    prepare(tmp_path, 18350, sample_home=False)
    assert (tmp_path / "configuration.yaml").read_text() == (RIG / "config/configuration.yaml").read_text()
    assert (tmp_path / "configuration.restored.yaml").read_text() == "default_config:\n"
    assert (tmp_path / "automations.yaml").read_text() == "- alias: Porch light\n"
    assert (tmp_path / "scripts.yaml").exists()


def test_a_damaged_backup_is_reported_and_does_not_stop_the_start(tmp_path, allow_errors):
    allow_errors("could not be restored")
    (backup := tmp_path / "backup.tar").write_text("damaged")
    wishes = {"remove_after_restore": False, "restore_database": True, "restore_homeassistant": True}
    (tmp_path / RESTORE_BACKUP_FILE).write_text(json.dumps({"path": str(backup), "password": None, **wishes}))
    _restore_backup(tmp_path)
    assert json.loads((tmp_path / RESTORE_BACKUP_RESULT_FILE).read_text())["success"] is False
