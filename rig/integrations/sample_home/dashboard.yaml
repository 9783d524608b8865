views:
  - title: Sample home
    cards:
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
        title: The last three days
        hours_to_show: 72
        entities:
          - person.resident_1
          - media_player.tv
          - switch.dryer
          - sensor.living_room_temperature
          - sensor.freezer_temperature
