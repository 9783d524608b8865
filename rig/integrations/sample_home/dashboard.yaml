views:
  - title: Sample home
    cards:
      - type: custom:permear-card
      - type: entities
        title: Incidents
        show_header_toggle: false
        entities:
          - switch.incident_smoke
          - switch.incident_leak
          - switch.incident_fridge_left_open
          - switch.incident_freezer_warming
          - type: divider
          - binary_sensor.kitchen_smoke
          - binary_sensor.utility_room_leak
          - binary_sensor.fridge_door
          - sensor.freezer_temperature
      - type: entities
        title: Fridge
        show_header_toggle: false
        entities:
          - type: section
            label: Told once it has rested for 2.5 hours.
          - switch.incident_fridge_stops
          - type: section
            label: Told at the next Heartbeat after 5 hours.
          - switch.incident_fridge_never_rests
          - type: divider
          - sensor.fridge_power
          - sensor.fridge_temperature
      - type: entities
        title: Washing machine
        show_header_toggle: false
        entities:
          - type: section
            label: Ends by itself after 12 minutes, and is told about 20 minutes later, as so short a programme may only be soaking, if you have added the rule.
          - type: button
            name: Tell me when it has finished
            icon: mdi:bell-plus
            action_name: Add rule
            tap_action:
              action: perform-action
              perform_action: permear.add_rule
              data:
                kind: finished
                entity_id: sensor.washing_machine_power
          - switch.incident_wash
          - type: section
            label: Told at the next Heartbeat after 6 hours.
          - switch.incident_washer_stuck
          - type: divider
          - sensor.washing_machine_power
      - type: entities
        title: Water
        show_header_toggle: false
        entities:
          - type: section
            label: 100 L a minute. Told after 450 L, which takes about 5 minutes.
          - switch.incident_pipe_burst
          - type: section
            label: 0.8 L a minute. Told at the next Heartbeat after 2 hours without a pause of 10 minutes.
          - switch.incident_toilet_running
          - type: divider
          - sensor.water_meter
      - type: markdown
        content: >-
          Turn a switch off to put its fault right. To skip a wait, start a new demo whose history ends with the fault
          hours old: `scripts/demo --dir NEW --incident fridge_stops=3`
      - type: entities
        title: PERMEAR
        entities:
          - sensor.permear_health
          - event.permear_alert
      - type: entities
        title: Home
        show_header_toggle: false
        entities:
          - person.resident_1
          - person.resident_2
          - lock.front_door_lock
          - cover.garage_door
          - light.hall_light
          - light.living_room_lamp
          - switch.dryer
      - type: history-graph
        title: The last six hours
        hours_to_show: 6
        entities:
          - sensor.fridge_power
          - sensor.washing_machine_power
          - sensor.water_meter
      - type: history-graph
        title: The last three days
        hours_to_show: 72
        entities:
          - person.resident_1
          - media_player.tv
          - switch.dryer
          - sensor.living_room_temperature
          - sensor.freezer_temperature
