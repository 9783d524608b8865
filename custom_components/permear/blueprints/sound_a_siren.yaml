blueprint:
  name: "PERMEAR: sound a siren"
  description: >-
    Turns on sirens, switches, lights or scripts while a critical problem, such as smoke or a leak, is unanswered.
    Turns them off once every such problem is taken, snoozed or over. It does not replace a smoke alarm's own sounder.
  domain: automation
  author: PERMEAR
  homeassistant:
    min_version: 2025.7.0
  input:
    sirens:
      name: What to turn on
      selector:
        entity:
          multiple: true
          filter:
            domain: [siren, switch, light, script]
    include_test:
      name: Also for the test alarm
      default: false
      selector:
        boolean:

variables:
  include_test: !input include_test
  ignored_kinds: >-
    {{ [] if include_test else ['test'] }}

triggers:
  - trigger: state
    id: change
    entity_id: binary_sensor.permear_problem
  # A restart or a reload ends the run that was waiting to turn them off.
  - trigger: homeassistant
    id: start
    event: start
  - trigger: event
    id: reload
    event_type: automation_reloaded

conditions:
  - or:
      - alias: A critical problem has begun, or its snooze has ended
        condition: template
        value_template: >-
          {% set is_change = trigger.id == 'change' %}
          {% set before = trigger.from_state.attributes.get('problems', []) if is_change and trigger.from_state else [] %}
          {% set known = before | selectattr('urgency', 'eq', 'critical') | selectattr('state', 'in', ['open', 'told'])
            | map(attribute='id') | list %}
          {{ (state_attr('binary_sensor.permear_problem', 'problems') or [])
            | selectattr('urgency', 'eq', 'critical') | selectattr('state', 'in', ['open', 'told'])
            | rejectattr('kinds', 'eq', ignored_kinds) | rejectattr('id', 'in', known) | list | count > 0 }}
      - alias: A problem ended while Home Assistant was down, and may have left them on
        condition: template
        value_template: >-
          {{ trigger.id == 'start' and is_state_attr('event.permear_problem', 'event_type', 'over')
            and as_timestamp(now()) - as_timestamp(states('event.permear_problem'), 0) < 600 }}

mode: restart

actions:
  - if:
      - condition: template
        value_template: &unanswered >-
          {{ (state_attr('binary_sensor.permear_problem', 'problems') or [])
            | selectattr('urgency', 'eq', 'critical') | selectattr('state', 'in', ['open', 'told'])
            | rejectattr('kinds', 'eq', ignored_kinds) | list | count > 0 }}
    then:
      - action: homeassistant.turn_on
        target:
          entity_id: !input sirens
        continue_on_error: true
  - repeat:
      while:
        - condition: template
          value_template: *unanswered
      sequence:
        - alias: Wait until no critical problem is unanswered
          wait_template: >-
            {{ (state_attr('binary_sensor.permear_problem', 'problems') or [])
              | selectattr('urgency', 'eq', 'critical') | selectattr('state', 'in', ['open', 'told'])
              | rejectattr('kinds', 'eq', ignored_kinds) | list | count == 0 }}
        - alias: Sit out a reload of PERMEAR
          wait_template: "{{ has_value('binary_sensor.permear_problem') }}"
          timeout:
            minutes: 5
  - action: homeassistant.turn_off
    target:
      entity_id: !input sirens
