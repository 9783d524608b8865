"""Run the command line from a checkout, without the package's `__init__.py`, which needs Home Assistant."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

package = sys.modules["permear"] = ModuleType("permear")
package.__path__ = [str(Path(__file__).parents[2] / "custom_components" / "permear")]
sys.exit(import_module("permear.replay.cli").main())
