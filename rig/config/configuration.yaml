homeassistant:
  packages: !include_dir_named packages

api:
assist_pipeline:
config:
conversation:
frontend:
history:
logbook:
rig_control:

recorder:
  # The default of 10 days would purge part of the sample history on the first night.
  purge_keep_days: 30

logger:
  default: warning
  logs:
    # These log errors when ffmpeg or libturbojpeg is missing. Nothing here needs either.
    haffmpeg: critical
    homeassistant.components.camera.img_util: critical
    homeassistant.components.ffmpeg: critical

automation: !include automations.yaml
script: !include scripts.yaml
scene: !include scenes.yaml
