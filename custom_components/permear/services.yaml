explain:
  fields:
    entity_id:
      required: true
      selector:
        entity:
