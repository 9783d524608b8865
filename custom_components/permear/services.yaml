explain:
  fields:
    entity_id:
      required: true
      selector:
        entity:
submit:
  fields:
    message:
      required: true
      example: The washing machine has finished.
      selector:
        text:
          multiline: true
    entity_id:
      selector:
        entity:
    key:
      example: washing_done
      selector:
        text:
    priority:
      default: 1
      selector: &priority
        number:
          min: 0
          max: 2
problems:
acknowledge:
  fields:
    id: &problem
      required: true
      example: m1a2b3c4d
      selector:
        text:
snooze:
  fields:
    id: *problem
    duration:
      default:
        hours: 1
        minutes: 0
        seconds: 0
      selector:
        duration:
          enable_day: true
speak:
  fields:
    message:
      selector:
        text:
          multiline: true
run_cycle:
  fields:
    cycle:
      required: true
      selector:
        select:
          translation_key: cycle
          options: [heartbeat, sleep, systems]
preview:
  fields:
    days:
      default: 10
      selector:
        number:
          min: 1
          max: 30
          mode: box
remember:
  fields:
    text:
      required: true
      example: The furnace filter is model AB-7734.
      selector:
        text:
    category:
      selector:
        select:
          translation_key: category
          options: [baseline, preference, identity, device, pattern, correction]
    private:
      selector:
        boolean:
recall:
  fields:
    query:
      required: true
      example: Which filter do we need?
      selector:
        text:
    limit:
      default: 10
      selector:
        number:
          min: 1
          max: 100
forget:
  fields:
    text:
      example: the furnace filter
      selector:
        text:
    id:
      selector: &number
        number:
          mode: box
          step: any
add_rule:
  fields:
    text:
      example: Tell me if the freezer goes above -12
      selector:
        text:
    wake:
      selector:
        boolean:
    tell:
      selector:
        select:
          translation_key: tell
          options: [me, us]
    by_fields:
      collapsed: true
      fields:
        kind:
          selector: &kind
            select:
              translation_key: rule_kind
              options: [
                mute, less, priority, baseline, watch, condition, not_a_hazard, away, guests, role, limit, finished,
                care, up_by, notice,
              ]
        entity_id:
          selector:
            entity:
        finding:
          example: left_on
          selector:
            select:
              translation_key: finding
              options: [
                hazard, odd_hour, while_away, left_on, out_of_range, missed_routine, gone_quiet, outage, low_battery,
                error, taught, submitted, change, upkeep, stopped, trickle, drift, limit, fault, cooling, finished,
                stillness, call,
              ]
        role:
          selector:
            select:
              translation_key: role
              options: [
                cold_store, short_heater, oven, washer, pump, heating, room, outdoors, water_main, solar, way_in,
                inner_door, cupboard, indoor_presence, outdoor_presence, vehicle, robot, warning_feed, equipment, disk,
                call_button, other,
              ]
        expectation:
          selector:
            select:
              translation_key: expectation
              options: [runs, in_use, rests, trickles, draws, above, below]
        limit:
          selector: *number
        priority:
          selector: *priority
        normal_min:
          selector: *number
        normal_max:
          selector: *number
        active:
          selector:
            boolean:
        above:
          selector: *number
        below:
          selector: *number
        state:
          example: error
          selector:
            text:
              multiple: true
        not_state:
          selector:
            text:
              multiple: true
        attribute:
          example: current_temperature
          selector:
            text:
        standing:
          selector:
            boolean:
        any_domain:
          example: light
          selector:
            text:
              multiple: true
        any_device_class:
          example: window
          selector:
            text:
              multiple: true
        any_area:
          selector:
            area:
              multiple: true
        any_label:
          selector:
            label:
              multiple: true
        other_entity_id:
          selector:
            entity:
        other_active:
          selector:
            boolean:
        other_above:
          selector: *number
        other_below:
          selector: *number
        other_state:
          example: armed
          selector:
            text:
              multiple: true
        other_not_state:
          selector:
            text:
              multiple: true
        other_attribute:
          selector:
            text:
        at:
          selector:
            time:
        by:
          selector:
            time:
        weekdays:
          selector:
            select:
              translation_key: rule_weekday
              multiple: true
              options: [mon, tue, wed, thu, fri, sat, sun]
        day_of_month:
          selector:
            number:
              min: 1
              max: 31
              mode: box
        date:
          selector:
            date:
        message:
          example: Put the bins out
          selector:
            text:
        urgency:
          selector:
            select:
              translation_key: rule_urgency
              options: [low, normal, urgent]
        after:
          selector:
            time:
        before:
          selector:
            time:
        someone_home:
          selector:
            boolean:
        minutes:
          selector: *number
        until:
          selector:
            datetime:
remove_rule:
  fields:
    id:
      selector:
        text:
    entity_id:
      selector:
        entity:
    kind:
      selector: *kind
export:
import:
  fields:
    data:
      selector:
        object:
    path:
      example: permear-export.yaml
      selector:
        text:
