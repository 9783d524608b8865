# A self-assessment: Home Assistant grades only its core integrations.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: exempt
    comment: Nothing is polled. The integration follows state changes.
  brands:
    status: done
    comment: The images ship in brand/, which Home Assistant serves from 2026.3.
  common-modules: done
  config-flow-test-coverage: done
  config-flow: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: It provides no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers:
    status: exempt
    comment: It provides no triggers. Automations use its event entities, or its blueprints.
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure:
    status: done
    comment: Set-up ends with a test message, and stays open if that cannot be sent.
  test-before-setup:
    status: done
    comment: A newer database fails set-up. An unusable one does not, because hazards must still be told.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: exempt
    comment: The entities show the integration's own state, which is always known. Trouble shows in the health sensor.
  integration-owner:
    status: todo
    comment: scripts/set-repository names the code owners once the repository is published.
  log-when-unavailable:
    status: done
    comment: A delivery target that fails is logged once, and once more when it is back.
  parallel-updates: done
  reauthentication-flow:
    status: exempt
    comment: It holds no credentials.
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery-update-info:
    status: exempt
    comment: There is nothing to discover.
  discovery:
    status: exempt
    comment: There is nothing to discover.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices:
    status: done
    comment: docs/reference/detectors.md lists the kinds of entity that each detector reads.
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: exempt
    comment: It has one service device.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default:
    status: exempt
    comment: It has few entities, and none changes often.
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow:
    status: exempt
    comment: The entry holds no connection data. The options change every setting.
  repair-issues: done
  stale-devices:
    status: exempt
    comment: It has one service device.

  # Platinum
  async-dependency:
    status: done
    comment: The database is asynchronous. The other libraries only compute, and long work runs in threads.
  inject-websession:
    status: exempt
    comment: Its one request, the optional model download, is made by Hugging Face's client in a thread.
  strict-typing: done
