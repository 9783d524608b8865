"""What the sample home contains."""

from dataclasses import dataclass

FRIDGE = "sensor.fridge_power"
FRIDGE_TEMPERATURE = "sensor.fridge_temperature"
WASHER = "sensor.washing_machine_power"
WATER_METER = "sensor.water_meter"


@dataclass(frozen=True)
class SampleEntity:
    """An entity, and its state before anything has happened."""

    entity_id: str
    name: str
    initial: str
    area: str | None = None
    device_class: str | None = None
    unit: str | None = None
    device: str | None = None

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def state_class(self) -> str | None:
        if self.domain != "sensor":
            return None
        return "total_increasing" if self.device_class in {"energy", "water"} else "measurement"


def _entity(
    domain: str,
    name: str,
    initial: str,
    area: str | None = None,
    device_class: str | None = None,
    unit: str | None = None,
    *,
    device: str | None = None,
) -> SampleEntity:
    entity_id = f"{domain}.{name.lower().replace(' ', '_')}"
    return SampleEntity(entity_id, name, initial, area, device_class, unit, device)


ENTITIES = (
    _entity("person", "Resident 1", "home"),
    _entity("person", "Resident 2", "home"),
    _entity("binary_sensor", "Front door", "off", "Hall", "door"),
    _entity("sensor", "Front door battery", "88", "Hall", "battery", "%", device="Front door"),
    _entity("lock", "Front door lock", "locked", "Hall"),
    _entity("event", "Doorbell", "unknown", "Hall", "doorbell"),
    _entity("binary_sensor", "Hall motion", "off", "Hall", "motion"),
    _entity("light", "Hall light", "off", "Hall"),
    _entity("binary_sensor", "Fridge door", "off", "Kitchen", "door"),
    _entity("sensor", "Fridge temperature", "4.0", "Kitchen", "temperature", "°C"),
    _entity("sensor", "Fridge power", "0.0", "Kitchen", "power", "W", device="Fridge"),
    _entity("sensor", "Freezer temperature", "-19.0", "Kitchen", "temperature", "°C"),
    _entity("binary_sensor", "Kitchen window", "off", "Kitchen", "window"),
    _entity("binary_sensor", "Kitchen motion", "off", "Kitchen", "motion"),
    _entity("light", "Kitchen light", "off", "Kitchen"),
    _entity("sensor", "Kitchen NOx", "20", "Kitchen", None, "ppm"),
    _entity("binary_sensor", "Kitchen smoke", "off", "Kitchen", "smoke"),
    _entity("sensor", "Kitchen smoke battery", "96", "Kitchen", "battery", "%", device="Kitchen smoke"),
    _entity("binary_sensor", "Living room motion", "off", "Living room", "motion"),
    _entity("light", "Living room lamp", "off", "Living room"),
    _entity("media_player", "TV", "off", "Living room", "tv"),
    _entity("sensor", "Living room temperature", "20.0", "Living room", "temperature", "°C"),
    _entity("binary_sensor", "Bedroom window", "off", "Bedroom", "window"),
    _entity("light", "Bedroom light", "off", "Bedroom"),
    _entity("sensor", "Bedroom temperature", "19.0", "Bedroom", "temperature", "°C"),
    _entity("sensor", "Bedroom CO2", "700", "Bedroom", "carbon_dioxide", "ppm"),
    _entity("sensor", "Bathroom humidity", "50", "Bathroom", "humidity", "%"),
    _entity("sensor", "Washing machine power", "0.0", "Utility room", "power", "W", device="Washing machine"),
    _entity("switch", "Dryer", "off", "Utility room", "outlet"),
    _entity("binary_sensor", "Utility room leak", "off", "Utility room", "moisture"),
    _entity("sensor", "Water meter", "412000", "Utility room", "water", "L"),
    # On the line to the shower and the kitchen tap. Only the meter sees the toilet and the washing machine.
    _entity("sensor", "Water flow", "0.0", "Utility room", "volume_flow_rate", "L/min"),
    _entity("sensor", "Power", "150", "Utility room", "power", "W"),
    _entity("sensor", "Energy", "4200.00", "Utility room", "energy", "kWh"),
    _entity("cover", "Garage door", "closed", "Garage", "garage"),
    _entity("switch", "Pond pump", "off", "Garden", "switch"),
)
