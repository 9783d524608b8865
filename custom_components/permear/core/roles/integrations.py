"""The roles of integrations' entities, as tables for `registered_role`.

Only what holds for every device of an integration is listed. Names are separated by spaces, and a row that names
several integrations holds for each.
"""

from .role import Role


def _table(rows: dict[Role, dict[str, str]]) -> dict[tuple[str, str], Role]:
    return {
        (platform, name): role
        for role, entries in rows.items()
        for platforms, names in entries.items()
        for platform in platforms.split()
        for name in names.split()
    }


_CUSTOM_CARS = "audiconnect fordpass kia_uvo mbapi2020 myskoda polestar_api toyota volkswagencarnet"
_TESLAS = "tesla_fleet teslemetry tessie"  # these also have home batteries, solar roofs and wall chargers

CUSTOM = frozenset(f"{_CUSTOM_CARS} dreame_vacuum landroid_cloud pirateweather tesla_custom".split())
"""The integrations named here that do not come with Home Assistant."""

HARMLESS_CLASSES = _table({
    Role.OUTDOORS: {"hydrawise rachio velux": "moisture"},  # rain
    Role.WARNING_FEED: {"irm_kmi meteoalarm nina ukraine_alarm": "safety"},
    Role.HEATING: {"opentherm_gw overkiz": "heat"},  # a flame, or a call for heat
    Role.VEHICLE: {_CUSTOM_CARS: "cold heat safety"},
    Role.EQUIPMENT: {
        "freebox": "safety",  # a sensor's cover is off
        "iaqualink": "cold",  # a pool's freeze protection is running
        "insteon": "safety",  # an alarm is being tested
        "keba": "safety",  # a wallbox's failsafe mode
        "romy": "moisture",  # the mop's tank is fitted
        "synology_dsm": "safety",
    },
})  # fmt: skip
"""Hazard classes that an integration gives to no real hazard."""

HARMLESS_KEYS = _table({
    Role.OUTDOORS: {
        "homee matter": "moisture.rain",
        "homematicip_cloud": "moisture.raining",
        "zha": "moisture.rain_detected",
    },
    Role.EQUIPMENT: {"hikvision": "safety.illegal_access", "midea": "heat.keep_warm"},
    Role.VEHICLE: {
        _TESLAS: "heat.climate_state_cabin_overheat_protection_actively_cooling",
        "tesla_fleet teslemetry": "heat.charge_state_battery_heater_on",
        "teslemetry": "heat.climate_state_is_rear_defroster_on safety.driver_seat_belt",
        "tessie": "heat.climate_state_battery_heater",
    },
})  # fmt: skip
"""By `class.key`, where an integration has real hazards too, or may well gain them."""

BY_KEY = _table({
    Role.COLD_STORE: {
        "home_connect": """bottle_cooler_door chiller_door common_chiller_door flex_compartment_door freezer_door
            freezer_door_alarm freezer_temperature_alarm left_chiller_door refrigerator_door refrigerator_door_alarm
            right_chiller_door wine_compartment_door""",
        "midea": "freezer_actual_temp refrigerator_actual_temp",
        "miele": "temperature_zone_2 temperature_zone_3",
        "smartthings": "cool_select_plus_door cooler_door cooler_temperature freezer_door freezer_temperature",
    },
    Role.OVEN: {
        "home_connect": "oven_current_cavity_temperature",
        "miele": "core_target_temperature core_temperature",
        "smartthings": """oven_job_state oven_job_state_cavity_01 oven_machine_state oven_machine_state_cavity_01
            oven_setpoint oven_setpoint_cavity_01 oven_temperature_cavity_01""",
        "whirlpool": """oven_current_temperature oven_current_temperature_lower oven_current_temperature_upper
            oven_state oven_state_lower oven_state_upper
            oven_target_temperature oven_target_temperature_lower oven_target_temperature_upper""",
    },
    Role.WASHER: {
        "lg_thinq": "current_dish_washing_course",
        "miele": "drying_step",
        "roborock": "countdown washing_left zeo_error zeo_state",
        "smartthings": """dishwasher_job_state dishwasher_machine_state dryer_job_state dryer_machine_state
            washer_job_state washer_machine_state washer_sub_job_state washer_sub_machine_state""",
        "whirlpool": "dryer_state washer_state",
    },
    Role.OTHER: {"home_connect smartthings": "door", "compit": "airing"},
    Role.HEATING: {
        "energieleser": "heat_volume_flow",
        "opentherm_gw": "flame",
        "powerfox": "heat_delta_volume heat_total_volume",
    },
    Role.OUTDOORS: {
        "actron_air compit guntamatic helty lyric matter melcloud_home midea plugwise tado": "outdoor_temperature",
        "bsblan daikin freshr melcloud opentherm_gw prana tuya vicare weheat": "outside_temperature",
        "duco flexit plugwise renson smarty": "outdoor_air_temperature",
        "ambient_station": " ".join(
            ["dew_point feels_like", *(f"soil_humidity_{n} soil_temperature_{n}" for n in range(1, 11))]
        ),
        "aprilaire": "outdoor_humidity_controlling_sensor outdoor_temperature_controlling_sensor",
        "flexit_bacnet": "outside_air_temperature",
        "fujitsu_fglair": "fglair_outside_temp",
        "honeywell": "outdoor_humidity outdoor_temperature",
        "hr_energy_qube": "temp_outside",
        "lyric": "outdoor_humidity",
        "tuya": "humidity_outdoor indexed_humidity_outdoor",
        "vallox": "outdoor_air",
        "vicare": "outside_humidity",
    },
    Role.OUTDOOR_PRESENCE: {
        "august yale": "ding doorbell image_capture",
        "doorbird homekit_controller homematicip_cloud unifi_access unifiprotect": "doorbell",
        "nest": "chime",
        "reolink": "visitor",
        "ring": "ding",
        "skybell": "button",
    },
    # Not forecasts, nor a meter's export, nor the output of an inverter that may be drawing on a battery.
    Role.SOLAR: {
        _TESLAS: "solar_energy_exported solar_power total_solar_generation",
        "autarco": "energy_production_today energy_production_total power_production",
        "enphase_envoy": "current_power_production daily_production lifetime_production",
        "fronius": "energy_total_pv power_photovoltaics",
        "growatt_server": """mix_solar_generation_lifetime mix_solar_generation_today mix_wattage_pv_all
            storage_solar_production tlx_solar_generation_today tlx_solar_generation_total""",
        "hypontech": "pv_power",
        "imeon_inverter": "energy_pv pv_power_total",
        "powerwall": "solar_export solar_instant_power",
        "pvoutput": "energy_generation power_generation",
        "sofar": "pv_power_total solar_generation_today solar_generation_total",
        "solaredge": "production_energy solar_power",
        "solarlog": "power_dc yield_day yield_total",
        "sunsynk": "solar_energy_today solar_energy_total solar_power",
        "tuya": "lifetime_pv_energy total_pv_power",
        "victron_ble": "solar_power yield_today",
    },
    # Not averages over an hour or a day, which would look like water that never stops.
    Role.WATER_MAIN: {
        "dsmr": "water_meter_reading",
        "flume": "current_interval month_to_date today week_to_date",
        "homewizard": "active_liter_lpm total_liter_m3",
        "youless": "total_water",
    },
    # Not video recorders, which are full by design.
    Role.DISK: {
        "glances immich mikrotik": "disk_usage",
        "proxmoxve": "storage_used_percentage",
        "qnap synology_dsm": "volume_percentage_used",
        "synology_dsm": "partition_percentage_used",
        "system_bridge": "space_used",
        "systemmonitor": "disk_use_percent",
        "webmin": "disk_fs_used_percent",
    },
    Role.EQUIPMENT: {_TESLAS: "percentage_charged wall_connector_power", "vicare": "valve"},
    Role.VEHICLE: {
        _TESLAS: "charge_state_charge_energy_added charge_state_charger_power drive_state_power",
        "ohme": "vehicle_battery",
    },
    Role.CALL_BUTTON: {"totalconnect": "police"},
})  # fmt: skip
"""By translation key. This goes before the tables below."""

WITHOUT_KEY = _table({Role.OUTDOORS: {"ambient_station": "sensor.humidity sensor.temperature"}})
"""By `domain.class`, for the one entity of its class that has no translation key."""

BY_CLASS = _table({
    Role.VEHICLE: {
        f"{_TESLAS} tesla_custom": """binary_sensor.door binary_sensor.window climate cover device_tracker lock
            sensor.distance sensor.pressure sensor.speed sensor.temperature""",
        _TESLAS: """binary_sensor.battery_charging binary_sensor.occupancy binary_sensor.presence media_player
            sensor.battery""",
    },
    Role.COLD_STORE: {"liebherr": "cover sensor.temperature"},
    Role.WASHER: {"whirlpool": "binary_sensor.door"},
    Role.OTHER: {"home_connect huum lg_thinq miele saunum": "binary_sensor.door", "midea": "binary_sensor.opening"},
    Role.HEATING: {
        "freshr hr_energy_qube myuplink nibe_heatpump overkiz waterfurnace weheat wolflink": "sensor.volume_flow_rate",
    },
    Role.OUTDOOR_PRESENCE: {"august skybell yale": "binary_sensor.motion", "august doorbird yale": "event.motion"},
    Role.SOLAR: {"apsystems aurora_abb_powerone zeversolar": "sensor.energy sensor.power"},
    Role.WATER_MAIN: {
        "droplet flo watergate": "sensor.volume_flow_rate sensor.water",
        "p1_monitor rympro streamlabswater": "sensor.water",
    },
    Role.EQUIPMENT: {
        "asuswrt fritz mikrotik netgear": "binary_sensor sensor",  # a router's trackers are people's phones
        "freebox": "sensor.temperature",
        "fumis": "binary_sensor.door",
        "pooldose": "sensor.volume_flow_rate",
    },
})  # fmt: skip
"""By `domain.class`, or else by domain."""

_PLATFORMS = {
    Role.VEHICLE: f"autoskope ituran lojack nissan_leaf renault scorpiontrack starline subaru volvo {_CUSTOM_CARS}",
    Role.ROBOT: """dreame_vacuum ecovacs husqvarna_automower husqvarna_automower_ble landroid_cloud neato roborock romy
        roomba sharkiq""",
    Role.OUTDOORS: """accuweather aemet airly airnow airvisual ambient_network buienradar environment_canada gios
        google_air_quality google_weather hko imgw_pib ipma irm_kmi met met_eireann meteo_france meteo_lt meteoclimatic
        metoffice nws open_meteo openweathermap pegel_online pirateweather sensoterra smhi tomorrowio
        trafikverket_weatherstation waqi weatherflow weatherflow_cloud weatherkit zamg""",
    Role.WARNING_FEED: "dwd_weather_warnings gdacs geonetnz_quakes geonetnz_volcano meteoalarm nina ukraine_alarm",
    Role.EQUIPMENT: """apcupsd brother dremel_3d_printer ipp keba nrgkick nut octoprint ohme openevse peblar prusalink
        qnap syncthru synology_dsm tesla_wall_connector wallbox""",
}
BY_PLATFORM = {platform: role for role, platforms in _PLATFORMS.items() for platform in platforms.split()}
"""Integrations of one kind of thing."""
