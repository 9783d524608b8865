person:
  - id: resident_1
    name: Resident 1
    device_trackers: device_tracker.resident_1
  - id: resident_2
    name: Resident 2
    device_trackers: device_tracker.resident_2

lovelace:
  dashboards:
    sample-home:
      mode: yaml
      title: Sample home
      icon: mdi:home-alert
      filename: sample_home_dashboard.yaml
