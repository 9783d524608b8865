blueprint:
  name: "PERMEAR: shut a valve"
  description: >-
    Shuts the water off when a leak sensor turns wet or a pipe seems to have burst. Smoke, other hazards and the test
    alarm leave it alone. It never opens a valve again: that is for you to do. Do not choose a valve that feeds fire
    sprinklers.
  domain: automation
  author: PERMEAR
  homeassistant:
    min_version: 2025.7.0
  input:
    valves:
      name: What to shut
      selector:
        entity:
          multiple: true
          filter:
            domain: [valve, switch]
    on_shuts:
      name: A switch shuts the water when it is on
      description: Leave this off if the water flows while the switch is on.
      default: false
      selector:
        boolean:

variables:
  valves: !input valves
  on_shuts: !input on_shuts
  water: [moisture, burst]

triggers:
  # After "unavailable" comes the last event again, and not a new one.
  - trigger: state
    id: alert
    entity_id: event.permear_alert
    not_from: unavailable
  # Automations do not run while Home Assistant starts, and a valve may be out of reach when the alert comes.
  - trigger: homeassistant
    id: catch_up
    event: start
  - trigger: state
    id: catch_up
    entity_id: !input valves
    from: unavailable

conditions:
  - or:
      - alias: The alert is of a leak or a burst pipe
        condition: template
        value_template: >-
          {{ trigger.id == 'alert' and trigger.from_state is not none and trigger.to_state is not none
            and trigger.to_state.attributes.get('event_type') == 'alert'
            and trigger.to_state.attributes.get('hazards', []) | select('in', water) | list | count > 0 }}
      - alias: A leak or a burst pipe is still unanswered
        condition: template
        value_template: >-
          {{ trigger.id == 'catch_up' and (state_attr('binary_sensor.permear_problem', 'problems') or [])
            | selectattr('state', 'in', ['open', 'told']) | map(attribute='hazards') | sum(start=[])
            | select('in', water) | list | count > 0 }}

# One valve that hangs must not hold up the next alert.
mode: parallel
max_exceeded: silent

actions:
  - repeat:
      for_each: "{{ [valves] if valves is string else valves }}"
      sequence:
        - action: >-
            {{ 'valve.close_valve' if repeat.item.startswith('valve.')
              else 'switch.turn_on' if on_shuts else 'switch.turn_off' }}
          target:
            entity_id: "{{ repeat.item }}"
          continue_on_error: true
